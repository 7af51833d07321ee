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

  Vector3D positionM;
  Vector3D velocityMps = Vector3D.ZERO;

  private final Dice dice;
  private final Vector3D runaway;
  private double unaidedS;

  Estimator(Vector3D startM, boolean aided, Dice dice) {
    this.dice = dice;
    positionM = startM;
    runaway = new Vector3D(dice.angleRad(), 0);
    unaidedS = aided ? 0 : AIDING_TIMEOUT_S;
  }

  void step(Hull hull, boolean dvlLocked, Vector3D driftMps, double stepS) {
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

  /** Stays true for 5 s after the DVL is lost. */
  boolean hasPosition() {
    return unaidedS < AIDING_TIMEOUT_S;
  }
}
