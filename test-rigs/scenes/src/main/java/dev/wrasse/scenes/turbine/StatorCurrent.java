package dev.wrasse.scenes.turbine;

import dev.wrasse.scenes.Dice;

/** One phase of a permanent-magnet generator's current, locked to the rotor's angle. */
public final class StatorCurrent {
  private final int polePairs;
  private final double noise;
  private final Dice dice;

  /** The fundamental has unit amplitude; {@code noise} is the deviation added to each sample. */
  public StatorCurrent(int polePairs, double noise, long seed) {
    this.polePairs = polePairs;
    this.noise = noise;
    dice = new Dice(seed);
  }

  public double sampleAt(double rotorAngleDeg) {
    double phaseRad = polePairs * Math.toRadians(rotorAngleDeg);
    return Math.sin(phaseRad)
        + 0.08 * Math.sin(5 * phaseRad)
        + 0.04 * Math.sin(7 * phaseRad)
        + dice.normal(noise);
  }
}
