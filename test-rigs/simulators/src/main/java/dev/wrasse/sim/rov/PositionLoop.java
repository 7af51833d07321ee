package dev.wrasse.sim.rov;

import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * ArduSub's position controller with stock gains: a smoothed target, then position and velocity
 * loops.
 */
final class PositionLoop {
  private static final double POSITION_GAIN = 1;
  private static final double VELOCITY_GAIN = 6;
  private static final double INTEGRAL_GAIN = 0.5;
  private static final double MAX_INTEGRAL_MPS2 = 5;
  private static final double DEPTH_GAIN = 0.5;
  private static final double HEAVE_GAIN = 1.7;
  private static final double SMOOTHING_POSITION_GAIN = 1.7;
  private static final double SMOOTHING_VELOCITY_GAIN = 3.7;
  private static final double MAX_SPEED_MPS = 1;
  private static final double MAX_LEVEL_MPS2 = 0.6;

  private Vector3D targetM = Vector3D.ZERO;
  private Vector3D targetMps = Vector3D.ZERO;
  private Vector3D integralMps2 = Vector3D.ZERO;

  void restart(Estimator estimate) {
    targetM = estimate.positionM;
    targetMps = estimate.velocityMps;
  }

  Vector3D towards(Vector3D goalM, Vector3D goalMps, Estimator estimate, double stepS) {
    Vector3D closingMps =
        limited(goalM.subtract(targetM).scalarMultiply(SMOOTHING_POSITION_GAIN), MAX_SPEED_MPS);
    return follow(closingMps.add(goalMps), estimate, stepS);
  }

  /** Holds depth, but no level position: a current carries the vehicle off. */
  Vector3D atVelocity(Vector3D goalMps, Estimator estimate, double stepS) {
    targetM = Hull.flat(estimate.positionM).add(targetM.getZ(), Vector3D.PLUS_K);
    return follow(goalMps, estimate, stepS);
  }

  /** Moves the held position at a velocity. */
  Vector3D follow(Vector3D goalMps, Estimator estimate, double stepS) {
    Vector3D wanted = goalMps.subtract(targetMps).scalarMultiply(SMOOTHING_VELOCITY_GAIN);
    Vector3D feedForward =
        limited(Hull.flat(wanted), MAX_LEVEL_MPS2).add(wanted.getZ(), Vector3D.PLUS_K);
    targetMps = targetMps.add(stepS, feedForward);
    targetM = targetM.add(stepS, targetMps);
    Vector3D errorM = targetM.subtract(estimate.positionM);
    Vector3D slipMps = targetMps.subtract(estimate.velocityMps);
    Vector3D levelErrorMps = Hull.flat(slipMps.add(POSITION_GAIN, errorM));
    integralMps2 =
        limited(integralMps2.add(INTEGRAL_GAIN * stepS, levelErrorMps), MAX_INTEGRAL_MPS2);
    return feedForward
        .add(integralMps2)
        .add(VELOCITY_GAIN, levelErrorMps)
        .add(HEAVE_GAIN * (slipMps.getZ() + DEPTH_GAIN * errorM.getZ()), Vector3D.PLUS_K);
  }

  private static Vector3D limited(Vector3D vector, double size) {
    return vector.getNorm() <= size ? vector : vector.scalarMultiply(size / vector.getNorm());
  }
}
