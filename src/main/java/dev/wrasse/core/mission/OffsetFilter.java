package dev.wrasse.core.mission;

import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/**
 * Estimates b, the true position less the autopilot's estimate, from fixes that each measure it
 * along one direction. It is a Kalman filter whose gain is capped by the dam paper's Kp. Used as
 * the paper prints it (Eq. 21a), Kp = 5 would multiply the error by -4 at each step.
 */
final class OffsetFilter {
  /** A noisier fix, such as Underwater GPS usually gives, does more harm than the drift. */
  static final double MAX_NOISE_M = 0.05;

  private static final double START_M = 0.02;
  private static final double DRIFT_M_PER_ROOT_S = 0.01;
  private static final double KP_PER_S = 5;

  /** A fix this many deviations out is a plant or a fish, not drift. */
  private static final double GATE_DEVIATIONS = 4;

  private RealVector offsetM = MatrixUtils.createRealVector(3);
  private RealMatrix covariance =
      MatrixUtils.createRealIdentityMatrix(3).scalarMultiply(START_M * START_M);

  void advance(double elapsedS) {
    for (int axis = 0; axis < 3; axis++) {
      covariance.addToEntry(axis, axis, DRIFT_M_PER_ROOT_S * DRIFT_M_PER_ROOT_S * elapsedS);
    }
  }

  /** Takes a fix that b, along a unit direction, is {@code measuredM}. */
  void fix(Vector3D direction, double measuredM, double noiseM, double sinceLastFixS) {
    RealVector along = MatrixUtils.createRealVector(direction.toArray());
    RealVector spread = covariance.operate(along);
    double variance = along.dotProduct(spread);
    double total = variance + noiseM * noiseM;
    double surpriseM = measuredM - along.dotProduct(offsetM);
    if (noiseM > MAX_NOISE_M || surpriseM * surpriseM > GATE_DEVIATIONS * GATE_DEVIATIONS * total) {
      return;
    }
    RealVector gain =
        spread.mapMultiply(
            Math.min(variance / total, 1 - Math.exp(-KP_PER_S * sinceLastFixS)) / variance);
    offsetM = offsetM.add(gain.mapMultiply(surpriseM));
    RealMatrix kept = MatrixUtils.createRealIdentityMatrix(3).subtract(gain.outerProduct(along));
    covariance =
        kept.multiply(covariance)
            .multiplyTransposed(kept)
            .add(gain.outerProduct(gain).scalarMultiply(noiseM * noiseM));
  }

  Vector3D offsetM() {
    return new Vector3D(offsetM.toArray());
  }
}
