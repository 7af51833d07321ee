package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.vehicle.Telemetry;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** Watches for every reason to give the vehicle back that does not depend on the route. */
final class Hazards {
  static final double HEARTBEAT_LOST_S = 5;
  static final double STREAM_LOST_S = 1;
  static final double DVL_STALE_S = 1;
  static final double BATTERY_STALE_S = 10;

  /** ArduSub repeats its only sign of a leak every 20 s, and a repeat can be lost. */
  static final double LEAK_MEMORY_S = 65;

  /** ArduSub's telemetry looks healthy for 5 s without a DVL, and then it thrusts away. */
  private static final double DVL_LOST_S = 3;

  private static final double BATTERY_SAG_S = 2;
  private static final double JUMP_M = 0.15;
  private static final double JUMP_RAD = Math.toRadians(10);

  private final double minBatteryV;
  private final double startS;
  private double batteryFitS;
  private @Nullable Telemetry before;

  Hazards(VehicleSetup setup, double startS) {
    this.startS = startS;
    minBatteryV = setup.minBatteryV();
    batteryFitS = startS;
  }

  /** What ends a mission whoever is flying. */
  Optional<Reason> toAnyMission(Inputs in) {
    Telemetry vehicle = in.vehicle();
    double nowS = in.nowS();
    if (vehicle.batteryV().value() >= minBatteryV) {
      batteryFitS = nowS;
    }
    if (vehicle.leak().ageS(nowS) < LEAK_MEMORY_S) {
      return Optional.of(Reason.LEAK);
    } else if (vehicle.status().ageS(nowS) > HEARTBEAT_LOST_S
        || vehicle.heading().ageS(nowS) > STREAM_LOST_S) {
      return Optional.of(Reason.TELEMETRY_LOST);
    } else if (!vehicle.status().value().armed()) {
      return Optional.of(Reason.DISARMED);
    } else if (nowS - batteryFitS > BATTERY_SAG_S) {
      return Optional.of(Reason.LOW_BATTERY);
    } else if (in.camera() != CameraHealth.LIVE) {
      return Optional.of(Reason.CAMERA_LOST);
    }
    return Optional.ofNullable(in.stop());
  }

  /** What ends a mission that the agent is flying. The pilot's own acts come first. */
  Optional<Reason> toGuidedFlight(Inputs in) {
    if (in.vehicle().sticksMoved().timeS() > startS) {
      return Optional.of(Reason.STICK_MOVED);
    }
    return toAnyMission(in).or(() -> toNavigation(in));
  }

  private Optional<Reason> toNavigation(Inputs in) {
    Telemetry vehicle = in.vehicle();
    boolean jumped = before != null && jumped(before, vehicle);
    before = vehicle;
    // When the whole link drops, these streams go stale a moment before or after the attitude.
    boolean linkUp = vehicle.heading().ageS(in.nowS()) < STREAM_LOST_S / 2;
    if (in.dvlAgeS() >= DVL_LOST_S) {
      return Optional.of(Reason.DVL_LOST);
    } else if (linkUp && !positionIsReported(in)) {
      return Optional.of(Reason.POSITION_LOST);
    } else if (linkUp && vehicle.buttons().ageS(in.nowS()) > STREAM_LOST_S) {
      return Optional.of(Reason.PILOT_LOST);
    } else if (jumped) {
      return Optional.of(Reason.ESTIMATOR_JUMPED);
    }
    return vehicle.status().value().failsafe()
        ? Optional.of(Reason.AUTOPILOT_FAILSAFE)
        : Optional.empty();
  }

  /** Whether the autopilot can be left to hold a position. */
  static boolean positionIsGood(Inputs in) {
    return positionIsReported(in) && in.dvlAgeS() < DVL_STALE_S;
  }

  private static boolean positionIsReported(Inputs in) {
    return in.vehicle().positionValid().value()
        && in.vehicle().motion().ageS(in.nowS()) <= STREAM_LOST_S;
  }

  /** True if the estimate moved or turned by more than its own rates explain. */
  private static boolean jumped(Telemetry from, Telemetry to) {
    Telemetry.Motion was = from.motion().value();
    Telemetry.Motion is = to.motion().value();
    Vector3D expectedM =
        was.positionM()
            .add(
                (to.motion().timeS() - from.motion().timeS()) / 2,
                was.velocityMps().add(is.velocityMps()));
    Telemetry.Heading faced = from.heading().value();
    Telemetry.Heading faces = to.heading().value();
    double expectedRad =
        faced.yawRad()
            + (to.heading().timeS() - from.heading().timeS())
                * (faced.yawRateRadps() + faces.yawRateRadps())
                / 2;
    return expectedM.distance(is.positionM()) > JUMP_M
        || Math.abs(Angles.wrapRad(faces.yawRad() - expectedRad)) > JUMP_RAD;
  }
}
