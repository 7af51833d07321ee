package dev.wrasse.core.fouling;

import dev.wrasse.core.geometry.Angles;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Follows blade 1's angle. A picture gives it only to within one blade pitch, so the stator's
 * speed, or failing that the speed seen so far, says how many pitches have gone by. A single phase
 * does not give the direction; the pictures do.
 */
final class BladeTracker {
  private static final double MAX_BLIND_S = 10;
  private static final double STATOR_ERROR = 0.03;
  private static final double SEEN_SPEED_ERROR = 0.1;
  private static final int MAX_MISFITS = 3;
  private static final double EVIDENCE_KEPT = 0.8;
  private static final double PIXELS_KEPT = 0.99;

  /** A long step may fit either direction, so no single one is allowed to turn the verdict. */
  private static final double MAX_EVIDENCE_RAD = 0.1;

  private final double pitchRad;
  private double angleRad = Double.NaN;
  private double lastS;
  private double blindS;
  private double travelRad;
  private double odometerRad;
  private double doubtRad;
  private double seenRadps;
  private double clockwiseEvidence;
  private double mostPixels;
  private int misfits;
  private int losses;

  BladeTracker(double pitchRad) {
    this.pitchRad = pitchRad;
  }

  /** Accounts for the turning up to a frame, whether or not it shows a blade. */
  void advance(double timeS, @Nullable Double speedRadps) {
    double elapsedS = timeS - lastS;
    lastS = timeS;
    blindS += elapsedS < 0 ? Double.POSITIVE_INFINITY : elapsedS;
    double turnedRad = Math.abs(elapsedS * (speedRadps == null ? seenRadps : speedRadps));
    travelRad += turnedRad;
    odometerRad += elapsedS > 0 && elapsedS < MAX_BLIND_S ? turnedRad : 0;
    doubtRad += turnedRad * (speedRadps == null ? SEEN_SPEED_ERROR : STATOR_ERROR);
  }

  /** Blade 1's angle, given some blade's. Empty if the picture does not fit the prediction. */
  OptionalDouble locate(double phaseRad, int rotorPixels) {
    // A blade that the picture's edge cuts seems to lag, so it moves the estimate less.
    mostPixels = Math.max(rotorPixels, PIXELS_KEPT * mostPixels);
    double trust = Math.pow(rotorPixels / mostPixels, 4);
    if (Double.isNaN(angleRad)
        || blindS > MAX_BLIND_S
        || doubtRad > pitchRad / 4
        || misfits >= MAX_MISFITS) {
      losses++;
      seenRadps = 0;
      return settle(phaseRad);
    }
    double clockwiseRad = misfitRad(phaseRad, angleRad + travelRad);
    double anticlockwiseRad = misfitRad(phaseRad, angleRad - travelRad);
    double before = clockwiseEvidence;
    clockwiseEvidence =
        (1 - trust * (1 - EVIDENCE_KEPT)) * before
            + trust
                * Math.max(
                    -MAX_EVIDENCE_RAD,
                    Math.min(
                        MAX_EVIDENCE_RAD, Math.abs(anticlockwiseRad) - Math.abs(clockwiseRad)));
    boolean clockwise = clockwiseEvidence >= 0;
    double misfitRad = clockwise ? clockwiseRad : anticlockwiseRad;
    if (Math.abs(misfitRad) > pitchRad / 3) {
      misfits++;
      return OptionalDouble.empty();
    }
    // A real reversal passes through standstill. One at speed means the count was running
    // backwards.
    losses += before * clockwiseEvidence < 0 && travelRad > pitchRad / 3 ? 1 : 0;
    double stepRad = (clockwise ? travelRad : -travelRad) + trust * misfitRad;
    seenRadps = blindS > 0 ? (seenRadps + stepRad / blindS) / 2 : seenRadps;
    return settle(angleRad + stepRad);
  }

  /** Blade 1's angle, given some blade's and an encoder's reading of blade 1. */
  OptionalDouble locateByEncoder(double phaseRad, double azimuthRad) {
    double misfitRad = misfitRad(phaseRad, azimuthRad);
    return Math.abs(misfitRad) > pitchRad / 3
        ? OptionalDouble.empty()
        : settle(azimuthRad + misfitRad);
  }

  private double misfitRad(double phaseRad, double predictedRad) {
    return Math.IEEEremainder(phaseRad - predictedRad, pitchRad);
  }

  private OptionalDouble settle(double atRad) {
    angleRad = Angles.wrapRad(atRad);
    blindS = 0;
    travelRad = 0;
    doubtRad = 0;
    misfits = 0;
    return OptionalDouble.of(angleRad);
  }

  /** How far the rotor has turned so far, either way. */
  double turns() {
    return odometerRad / (2 * Math.PI);
  }

  /** Rises whenever "blade 1" may have come to mean another blade. */
  int losses() {
    return losses;
  }
}
