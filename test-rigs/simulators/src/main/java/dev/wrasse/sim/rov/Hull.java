package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.geometry.Pose;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** The vehicle's true motion. The constants are fitted to ArduSub 4.5 SITL's step responses. */
final class Hull {
  private static final double THRUST_PER_DEMAND_SQUARED = 0.627;
  private static final double DEAD_BAND_MPS2 = 0.32;
  private static final double MAX_DEMAND_MPS2 = 5.6;
  private static final double THRUST_LAG_S = 0.19;
  private static final double HEAVE_LAG_S = 0.43;
  private static final double SURGE_DRAG_PER_M = 3.7;
  private static final double SWAY_DRAG_PER_M = 12.7;
  private static final double YAW_LAG_S = 0.25;

  Vector3D positionM;
  Vector3D velocityMps = Vector3D.ZERO;
  double yawRad;
  double yawRateRadps;

  /** Where a snagged tether holds the vehicle. */
  @Nullable Vector3D snagM;

  private Vector3D thrustMps2 = Vector3D.ZERO;

  /** The acceleration asked of the thrusters, north, east and down, and the rate of turn. */
  record Demand(Vector3D accelerationMps2, double yawRateRadps) {}

  Hull(Pose start) {
    positionM = start.positionM();
    yawRad = start.yawRad();
  }

  void step(Demand demand, Vector3D currentMps, double stepS) {
    Vector3D asked = turned(demand.accelerationMps2(), -yawRad);
    thrustMps2 =
        thrustMps2.add(
            stepS,
            new Vector3D(
                (thrust(asked.getX()) - thrustMps2.getX()) / THRUST_LAG_S,
                (thrust(asked.getY()) - thrustMps2.getY()) / THRUST_LAG_S,
                (asked.getZ() - thrustMps2.getZ()) / HEAVE_LAG_S));
    Vector3D flow = turned(velocityMps.subtract(currentMps), -yawRad);
    Vector3D drag =
        new Vector3D(
            SURGE_DRAG_PER_M * flow.getX() * Math.abs(flow.getX()),
            SWAY_DRAG_PER_M * flow.getY() * Math.abs(flow.getY()),
            0);
    velocityMps = velocityMps.add(stepS, turned(thrustMps2.subtract(drag), yawRad));
    if (snagM != null) {
      velocityMps = velocityMps.scalarMultiply(0.7).add(snagM.subtract(positionM));
    }
    positionM = positionM.add(stepS, velocityMps);
    if (positionM.getZ() < 0) {
      positionM = flat(positionM);
      velocityMps = flat(velocityMps);
    }
    yawRateRadps += (demand.yawRateRadps() - yawRateRadps) * stepS / YAW_LAG_S;
    yawRad = Angles.wrapRad(yawRad + yawRateRadps * stepS);
  }

  private static double thrust(double demandMps2) {
    double size = Math.min(Math.abs(demandMps2), MAX_DEMAND_MPS2);
    return size < DEAD_BAND_MPS2
        ? 0
        : Math.copySign(THRUST_PER_DEMAND_SQUARED * size * size, demandMps2);
  }

  static Vector3D turned(Vector3D vector, double byRad) {
    double cos = Math.cos(byRad);
    double sin = Math.sin(byRad);
    return new Vector3D(
        cos * vector.getX() - sin * vector.getY(),
        sin * vector.getX() + cos * vector.getY(),
        vector.getZ());
  }

  static Vector3D flat(Vector3D vector) {
    return new Vector3D(vector.getX(), vector.getY(), 0);
  }
}
