package dev.wrasse.scenes;

import java.util.SplittableRandom;

/** Test scenes share no seed, texture or blade outline with training scenes. */
public enum Split {
  TRAINING(0x7261696EL),
  TEST(0x74657374L);

  private final long salt;

  Split(long salt) {
    this.salt = salt;
  }

  public Dice dice(long seed) {
    return new Dice(new SplittableRandom(salt).nextLong() ^ new SplittableRandom(seed).nextLong());
  }

  public Textures textures() {
    return this == TRAINING ? TrainingTextures.BANK : TestTextures.BANK;
  }

  // Holders, so that a bank is only drawn when its split is used.
  private static final class TrainingTextures {
    static final Textures BANK = Textures.draw(TRAINING.dice(-1));
  }

  private static final class TestTextures {
    static final Textures BANK = Textures.draw(TEST.dice(-1));
  }
}
