package dev.wrasse.scenes;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded draws in the forms that scenes need. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  public float between(double low, double high) {
    return (float) (low + (high - low) * random.nextDouble());
  }

  /** Uniform in the logarithm, for sizes that span decades. */
  public float scale(double low, double high) {
    return (float) Math.exp(between(Math.log(low), Math.log(high)));
  }

  public float around(double reach) {
    return between(-reach, reach);
  }

  public float normal(double deviation) {
    return (float) (random.nextGaussian() * deviation);
  }

  public float angleRad() {
    return around(Math.PI);
  }

  /** A whole number, both ends included. */
  public int count(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** A value up to {@code high} with the given probability, and otherwise zero. */
  public float sometimes(double probability, double high) {
    return chance(probability) ? between(0, high) : 0;
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public long seed() {
    return random.nextLong();
  }
}
