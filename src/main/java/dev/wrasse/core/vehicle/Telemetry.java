package dev.wrasse.core.vehicle;

import dev.wrasse.core.geometry.Pose;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * The latest of everything that the autopilot and the pilot have said.
 *
 * @param positionValid whether the estimator has a horizontal position
 * @param dvl when the autopilot was last given a valid DVL velocity
 * @param sticksMoved the last time that the sticks were off centre, kept so that no flick is missed
 * @param modeRefusal the autopilot's reason for the last mode that it refused
 * @param firmware the version as major * 100 + minor, or 0 until it is known
 */
public record Telemetry(
    Stamped<Status> status,
    Stamped<Motion> motion,
    Stamped<Heading> heading,
    Stamped<Double> depthM,
    Stamped<Boolean> positionValid,
    Stamped<Boolean> dvl,
    Stamped<Integer> buttons,
    Stamped<Boolean> sticksMoved,
    Stamped<Double> batteryV,
    Stamped<Boolean> leak,
    Stamped<String> modeRefusal,
    double cameraTiltRad,
    int firmware) {

  /** From the autopilot's heartbeat. */
  public record Status(FlightMode mode, boolean armed, boolean failsafe) {}

  /** The autopilot's estimate, north, east and down. */
  public record Motion(Vector3D positionM, Vector3D velocityMps) {}

  /** The vehicle's attitude, and how fast it turns. */
  public record Heading(double yawRad, double pitchRad, double rollRad, double yawRateRadps) {}

  public boolean hasPosition(double nowS) {
    return motion.ageS(nowS) < 2;
  }

  /** Without a horizontal position, the vehicle is taken to hang below the origin. */
  public Pose pose(double nowS) {
    Vector3D positionM =
        hasPosition(nowS) ? motion.value().positionM : new Vector3D(0, 0, depthM.value());
    return new Pose(
        positionM, heading.value().yawRad, heading.value().pitchRad, heading.value().rollRad);
  }
}
