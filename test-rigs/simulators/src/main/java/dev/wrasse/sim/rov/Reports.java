package dev.wrasse.sim.rov;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Angles;
import io.dronefleet.mavlink.ardupilotmega.EkfStatusReport;
import io.dronefleet.mavlink.common.Attitude;
import io.dronefleet.mavlink.common.AutopilotVersion;
import io.dronefleet.mavlink.common.CommandAck;
import io.dronefleet.mavlink.common.GimbalDeviceAttitudeStatus;
import io.dronefleet.mavlink.common.GlobalPositionInt;
import io.dronefleet.mavlink.common.LocalPositionNed;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.MavResult;
import io.dronefleet.mavlink.common.MavSeverity;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.common.SysStatus;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavAutopilot;
import io.dronefleet.mavlink.minimal.MavState;
import io.dronefleet.mavlink.minimal.MavType;
import io.dronefleet.mavlink.util.EnumValue;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Everything that the simulated autopilot says, and how often. */
final class Reports {
  private static final int HEARTBEAT = 0;
  private static final int SYS_STATUS = 1;
  private static final int ATTITUDE = 30;
  private static final int LOCAL_POSITION = 32;
  private static final int GLOBAL_POSITION = 33;
  private static final int EKF_STATUS = 193;
  private static final int GIMBAL_ATTITUDE = 285;

  /** What a ground station's stream request leaves, as seen in a real vehicle's log. */
  private static final Map<Integer, Double> STOCK_HZ =
      Map.of(
          SYS_STATUS,
          2.0,
          ATTITUDE,
          20.0,
          LOCAL_POSITION,
          3.0,
          GLOBAL_POSITION,
          3.0,
          EKF_STATUS,
          3.0,
          GIMBAL_ATTITUDE,
          3.0);

  private final int firmware;
  private final Consumer<Object> out;
  private final Map<Integer, Metronome> streams =
      new TreeMap<>(Map.of(HEARTBEAT, new Metronome(1)));

  Reports(int firmware, Consumer<Object> out) {
    this.firmware = firmware;
    this.out = out;
    STOCK_HZ.forEach((id, hz) -> streams.put(id, new Metronome(1 / hz)));
  }

  void slowDown() {
    STOCK_HZ.forEach((id, hz) -> setInterval(id, 1 / hz));
  }

  boolean setInterval(int id, double periodS) {
    return streams.computeIfPresent(id, (unused, old) -> new Metronome(periodS)) != null;
  }

  void stream(Autopilot autopilot, Hull hull, double nowS) {
    streams.forEach(
        (id, metronome) -> {
          if (metronome.due(nowS)) {
            send(id, autopilot, hull, (long) (1000 * nowS));
          }
        });
  }

  private void send(int id, Autopilot autopilot, Hull hull, long bootMs) {
    Vector3D at = autopilot.estimate.positionM;
    Vector3D speed = autopilot.estimate.velocityMps;
    double halfTiltRad = Math.toRadians(autopilot.tiltDeg) / 2;
    switch (id) {
      case HEARTBEAT -> heartbeat(autopilot);
      case SYS_STATUS ->
          out.accept(
              SysStatus.builder()
                  .voltageBattery((int) (1000 * autopilot.batteryV))
                  .batteryRemaining(-1)
                  .build());
      case ATTITUDE ->
          out.accept(
              Attitude.builder()
                  .timeBootMs(bootMs)
                  .yaw((float) Angles.wrapRad(hull.yawRad + autopilot.estimate.headingErrorRad))
                  .yawspeed((float) hull.yawRateRadps)
                  .build());
      case GLOBAL_POSITION ->
          out.accept(
              GlobalPositionInt.builder()
                  .timeBootMs(bootMs)
                  .relativeAlt((int) (-1000 * at.getZ()))
                  .build());
      case EKF_STATUS ->
          out.accept(
              EkfStatusReport.builder()
                  .flags(EnumValue.create(autopilot.estimate.statusFlags()))
                  .build());
      case GIMBAL_ATTITUDE ->
          out.accept(
              GimbalDeviceAttitudeStatus.builder()
                  .timeBootMs(bootMs)
                  .q(List.of((float) Math.cos(halfTiltRad), 0f, (float) Math.sin(halfTiltRad), 0f))
                  .build());
      default -> {
        if (autopilot.estimate.hasPosition()) {
          out.accept(
              LocalPositionNed.builder()
                  .timeBootMs(bootMs)
                  .x((float) at.getX())
                  .y((float) at.getY())
                  .z((float) at.getZ())
                  .vx((float) speed.getX())
                  .vy((float) speed.getY())
                  .vz((float) speed.getZ())
                  .build());
        }
      }
    }
  }

  void heartbeat(Autopilot autopilot) {
    int baseMode = 81 + (autopilot.armed ? 128 : 0) + (autopilot.mode.needsPosition ? 8 : 0);
    MavState state =
        autopilot.failsafes.active()
            ? MavState.MAV_STATE_CRITICAL
            : autopilot.armed ? MavState.MAV_STATE_ACTIVE : MavState.MAV_STATE_STANDBY;
    out.accept(
        Heartbeat.builder()
            .type(MavType.MAV_TYPE_SUBMARINE)
            .autopilot(MavAutopilot.MAV_AUTOPILOT_ARDUPILOTMEGA)
            .baseMode(EnumValue.create(baseMode))
            .customMode(autopilot.mode.number)
            .systemStatus(state)
            .mavlinkVersion(3)
            .build());
  }

  void version() {
    out.accept(
        AutopilotVersion.builder()
            .flightSwVersion(((firmware / 100L) << 24) | ((firmware % 100L) << 16) | 255)
            .uid(BigInteger.ZERO)
            .build());
  }

  void text(int severity, String text) {
    out.accept(
        Statustext.builder()
            .severity(EnumValue.create(MavSeverity.class, severity))
            .text(text)
            .build());
  }

  void acknowledge(int command, MavResult result, Sent from) {
    out.accept(
        CommandAck.builder()
            .command(EnumValue.create(MavCmd.class, command))
            .result(result)
            .targetSystem(from.system())
            .targetComponent(from.component())
            .build());
  }
}
