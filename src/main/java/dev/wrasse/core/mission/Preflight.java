package dev.wrasse.core.mission;

import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.sensing.Perception;
import dev.wrasse.core.vehicle.Telemetry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Names everything that stands in the way of a mission. */
public final class Preflight {
  /** 4.1 ignores the yaw in a setpoint, and measures its depth from somewhere else. */
  private static final int MIN_FIRMWARE = 405;

  private static final long MIN_FREE_BYTES = 200_000_000;

  /** A mission's thrust drags the voltage down by about this much. */
  private static final double BATTERY_RESERVE_V = 0.5;

  private final List<String> problems = new ArrayList<>();

  private Preflight() {}

  /** Empty when the mission may start. */
  public static List<String> problems(
      MissionPlan.Mode mode,
      Inputs now,
      Perception perception,
      VehicleSetup setup,
      long freeBytes) {
    Preflight checks = new Preflight();
    Telemetry vehicle = now.vehicle();
    boolean heard =
        vehicle.status().ageS(now.nowS()) < Hazards.HEARTBEAT_LOST_S
            && vehicle.heading().ageS(now.nowS()) < Hazards.STREAM_LOST_S;
    checks.require(heard, "no telemetry from the autopilot");
    checks.require(
        now.camera() == CameraHealth.LIVE,
        "the camera is " + now.camera().name().toLowerCase(Locale.ROOT));
    checks.require(
        freeBytes >= MIN_FREE_BYTES, "under " + MIN_FREE_BYTES / 1_000_000 + " MB of disk is free");
    if (heard) {
      checks.vehicleIsFit(vehicle, now.nowS(), setup);
    }
    if (heard && mode == MissionPlan.Mode.GUIDED) {
      checks.agentCanFly(now, perception);
    }
    return checks.problems;
  }

  private void vehicleIsFit(Telemetry vehicle, double nowS, VehicleSetup setup) {
    require(vehicle.status().value().armed(), "the vehicle is not armed");
    require(vehicle.leak().ageS(nowS) > Hazards.LEAK_MEMORY_S, "the vehicle reports a leak");
    double neededV = setup.minBatteryV() + BATTERY_RESERVE_V;
    if (setup.minBatteryV() > 0 && vehicle.batteryV().ageS(nowS) > Hazards.BATTERY_STALE_S) {
      problems.add("no battery voltage is reported");
    } else if (setup.minBatteryV() > 0) {
      require(
          vehicle.batteryV().value() >= neededV,
          String.format(
              Locale.ROOT,
              "the battery is at %.1f V, under %.1f V",
              vehicle.batteryV().value(),
              neededV));
    }
  }

  private void agentCanFly(Inputs now, Perception perception) {
    Telemetry vehicle = now.vehicle();
    double nowS = now.nowS();
    int firmware = vehicle.firmware();
    require(
        firmware >= MIN_FIRMWARE,
        firmware == 0
            ? "the firmware version is not known yet"
            : "ArduSub "
                + firmware / 100
                + "."
                + firmware % 100
                + " is older than 4.5; use assisted mode");
    require(!vehicle.status().value().failsafe(), "the autopilot is in a failsafe");
    require(
        vehicle.positionValid().value() && vehicle.motion().ageS(nowS) < Hazards.STREAM_LOST_S,
        "the autopilot has no position; use assisted mode");
    require(now.dvlAgeS() < Hazards.DVL_STALE_S, "no valid DVL data; use assisted mode");
    require(
        vehicle.buttons().ageS(nowS) < Hazards.STREAM_LOST_S,
        "the pilot's sticks are not visible on this link");
    require(vehicle.sticksMoved().ageS(nowS) > 0.3, "the sticks are not centred");
    require(
        perception.freshRange(nowS).isPresent() || perception.freshWall(nowS).isPresent(),
        "no sonar range to the wall");
  }

  private void require(boolean satisfied, String problem) {
    if (!satisfied) {
      problems.add(problem);
    }
  }
}
