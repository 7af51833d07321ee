package dev.wrasse.sim.rov;

import dev.wrasse.scenes.Dice;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** The autopilot's belief about its position, which drifts with a DVL and runs away without one. */
final class Estimator {
  private static final double DVL_LATENCY_S = 0.1;
  private static final double DVL_NOISE_MPS = 0.003;
  private static final double DEPTH_NOISE_M = 0.003;
  private static final double COASTING_S = 0.8;
  private static final double RUNAWAY_MPS2 = 0.035;
  private static final double AIDING_TIMEOUT_S = 5;
  private static final double ACOUSTIC_NOISE_M = 0.2;
  private static final double ACOUSTIC_MEMORY_S = 10;

  Vector3D positionM;
  Vector3D velocityMps = Vector3D.ZERO;

  /** How far the reported heading is from the true one. */
  double headingErrorRad;

  private final Conditions.Aiding aiding;
  private final Dice dice;
  private final Vector3D runaway;
  private double unaidedS;
  private Vector3D acousticErrorM = Vector3D.ZERO;

  Estimator(Vector3D startM, Conditions.Aiding aiding, Dice dice) {
    this.aiding = aiding;
    this.dice = dice;
    positionM = startM;
    runaway = new Vector3D(dice.angleRad(), 0);
    unaidedS = aiding == Conditions.Aiding.NONE ? AIDING_TIMEOUT_S : 0;
  }

  void step(Hull hull, boolean dvlLocked, Vector3D driftMps, double stepS) {
    if (aiding == Conditions.Aiding.UNDERWATER_GPS) {
      double wanderM = ACOUSTIC_NOISE_M * Math.sqrt(2 * stepS / ACOUSTIC_MEMORY_S);
      acousticErrorM =
          acousticErrorM
              .scalarMultiply(1 - stepS / ACOUSTIC_MEMORY_S)
              .add(new Vector3D(dice.normal(wanderM), dice.normal(wanderM), 0));
      positionM = hull.positionM.add(acousticErrorM);
      velocityMps = hull.velocityMps;
      return;
    }
    unaidedS = dvlLocked ? 0 : unaidedS + stepS;
    // A late body-frame velocity is turned by a heading that has since moved on.
    velocityMps =
        Hull.turned(hull.velocityMps, hull.yawRateRadps * DVL_LATENCY_S)
            .add(driftMps)
            .add(new Vector3D(dice.normal(DVL_NOISE_MPS), dice.normal(DVL_NOISE_MPS), 0))
            .add(Math.min(1, RUNAWAY_MPS2 * Math.max(0, unaidedS - COASTING_S)), runaway);
    positionM =
        Hull.flat(positionM.add(stepS, velocityMps))
            .add(hull.positionM.getZ() + dice.normal(DEPTH_NOISE_M), Vector3D.PLUS_K);
  }

  int statusFlags() {
    return !hasPosition() ? 167 : aiding == Conditions.Aiding.DVL ? 303 : 831;
  }

  /** Stays true for 5 s after the DVL is lost. */
  boolean hasPosition() {
    return unaidedS < AIDING_TIMEOUT_S;
  }
}
