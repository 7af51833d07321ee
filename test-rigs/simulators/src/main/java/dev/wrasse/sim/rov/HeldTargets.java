package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.vehicle.Stamped;
import io.dronefleet.mavlink.common.SetAttitudeTarget;
import io.dronefleet.mavlink.common.SetPositionTargetGlobalInt;

/**
 * The depth and heading that ALT_HOLD follows without a position, for as long as they are repeated.
 */
final class HeldTargets {
  /** One message moves the vehicle only about half a metre. */
  private static final double DEPTH_LIFE_S = 1;

  private static final double HEADING_LIFE_S = 5;

  private Stamped<Double> depthM = Stamped.never(0.0);
  private Stamped<Double> yawRad = Stamped.never(0.0);

  void take(Object message, double nowS) {
    if (message instanceof SetPositionTargetGlobalInt target
        && target.typeMask().value() == 0xDFB) {
      depthM = new Stamped<>(nowS, (double) -target.alt());
    } else if (message instanceof SetAttitudeTarget target
        && (target.typeMask().value() & 64) != 0) {
      yawRad = new Stamped<>(nowS, 2 * Math.atan2(target.q().get(3), target.q().get(0)));
    }
  }

  double sinkMps(double presentDepthM, double nowS) {
    return depthM.ageS(nowS) < DEPTH_LIFE_S
        ? Math.max(-0.5, Math.min(0.5, depthM.value() - presentDepthM))
        : 0;
  }

  double turnRadps(double presentYawRad, double nowS) {
    return yawRad.ageS(nowS) < HEADING_LIFE_S ? Angles.wrapRad(yawRad.value() - presentYawRad) : 0;
  }
}
