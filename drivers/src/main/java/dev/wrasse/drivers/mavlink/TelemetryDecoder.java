package dev.wrasse.drivers.mavlink;

import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.core.vehicle.Telemetry;
import io.dronefleet.mavlink.ardupilotmega.EkfStatusReport;
import io.dronefleet.mavlink.ardupilotmega.MountStatus;
import io.dronefleet.mavlink.ardupilotmega.VisionPositionDelta;
import io.dronefleet.mavlink.common.Attitude;
import io.dronefleet.mavlink.common.AutopilotVersion;
import io.dronefleet.mavlink.common.GimbalDeviceAttitudeStatus;
import io.dronefleet.mavlink.common.GlobalPositionInt;
import io.dronefleet.mavlink.common.LocalPositionNed;
import io.dronefleet.mavlink.common.ManualControl;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.common.SysStatus;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavState;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Folds MAVLink messages into {@link Telemetry}. */
final class TelemetryDecoder {
  /** ArduSub obeys the sticks of this system alone. */
  private static final int PILOT_SYSTEM = 255;

  /** A real joystick rests up to 4% off centre. */
  private static final int STICK_DEAD_BAND = 100;

  private static final int THROTTLE_NEUTRAL = 500;
  private static final int ARMED = 128;
  private static final int HAS_RELATIVE_POSITION = 8;
  private static final int POSITION_IS_FROZEN = 128;
  private static final int UNKNOWN_MILLIVOLTS = 65_535;

  /** A refusal's text and its acknowledgement arrive within this of each other, in either order. */
  private static final double SAME_REFUSAL_S = 1;

  private Stamped<Telemetry.Status> status =
      Stamped.never(new Telemetry.Status(FlightMode.OTHER, false, false));
  private Stamped<Telemetry.Motion> motion =
      Stamped.never(new Telemetry.Motion(Vector3D.ZERO, Vector3D.ZERO));
  private Stamped<Telemetry.Heading> heading = Stamped.never(new Telemetry.Heading(0, 0, 0, 0));
  private Stamped<Double> depthM = Stamped.never(0.0);
  private Stamped<Boolean> positionValid = Stamped.never(false);
  private Stamped<Boolean> dvl = Stamped.never(false);
  private Stamped<Integer> buttons = Stamped.never(0);
  private Stamped<Boolean> sticksMoved = Stamped.never(false);
  private Stamped<Double> batteryV = Stamped.never(0.0);
  private Stamped<Boolean> leak = Stamped.never(false);
  private Stamped<String> modeRefusal = Stamped.never("");
  private double cameraTiltRad;
  private int firmware;

  Telemetry snapshot() {
    return new Telemetry(
        status,
        motion,
        heading,
        depthM,
        positionValid,
        dvl,
        buttons,
        sticksMoved,
        batteryV,
        leak,
        modeRefusal,
        cameraTiltRad,
        firmware);
  }

  /**
   * From anyone but the autopilot. BlueOS and its cameras send heartbeats too, which mean nothing
   * here.
   */
  void fromOthers(Envelope envelope, double nowS) {
    if (envelope.message() instanceof ManualControl sticks
        && envelope.system() == PILOT_SYSTEM
        && sticks.target() == ArduSub.SYSTEM) {
      buttons = new Stamped<>(nowS, sticks.buttons() | sticks.buttons2() << 16);
      // An axis that the joystick lacks is sent as the largest 16-bit value.
      boolean moved =
          IntStream.of(sticks.x(), sticks.y(), sticks.r(), sticks.s(), sticks.t())
                  .anyMatch(axis -> axis != Short.MAX_VALUE && Math.abs(axis) > STICK_DEAD_BAND)
              || Math.abs(sticks.z() - THROTTLE_NEUTRAL) > STICK_DEAD_BAND / 2;
      sticksMoved = moved ? new Stamped<>(nowS, true) : sticksMoved;
    } else if (envelope.message() instanceof VisionPositionDelta delta && delta.confidence() > 0) {
      dvl = new Stamped<>(nowS, true);
    }
  }

  void fromAutopilot(Object message, double nowS) {
    if (message instanceof Heartbeat beat) {
      status =
          new Stamped<>(
              nowS,
              new Telemetry.Status(
                  ArduSub.modeNumbered(beat.customMode()),
                  (beat.baseMode().value() & ARMED) != 0,
                  beat.systemStatus().entry() == MavState.MAV_STATE_CRITICAL));
    } else if (message instanceof LocalPositionNed local
        && Float.isFinite(
            local.x() + local.y() + local.z() + local.vx() + local.vy() + local.vz())) {
      motion =
          new Stamped<>(
              nowS,
              new Telemetry.Motion(
                  new Vector3D(local.x(), local.y(), local.z()),
                  new Vector3D(local.vx(), local.vy(), local.vz())));
    } else if (message instanceof Attitude attitude
        && Float.isFinite(
            attitude.yaw() + attitude.pitch() + attitude.roll() + attitude.yawspeed())) {
      heading =
          new Stamped<>(
              nowS,
              new Telemetry.Heading(
                  attitude.yaw(), attitude.pitch(), attitude.roll(), attitude.yawspeed()));
    } else if (message instanceof GlobalPositionInt global) {
      depthM = new Stamped<>(nowS, -global.relativeAlt() / 1000.0);
    } else if (message instanceof EkfStatusReport report) {
      positionValid =
          new Stamped<>(
              nowS,
              (report.flags().value() & (HAS_RELATIVE_POSITION | POSITION_IS_FROZEN))
                  == HAS_RELATIVE_POSITION);
    } else if (message instanceof SysStatus system
        && system.voltageBattery() != UNKNOWN_MILLIVOLTS) {
      batteryV = new Stamped<>(nowS, system.voltageBattery() / 1000.0);
    } else if (message instanceof GimbalDeviceAttitudeStatus gimbal) {
      List<Float> q = gimbal.q();
      double sine = 2.0 * (q.get(0) * q.get(2) - q.get(3) * q.get(1));
      cameraTiltRad = Math.abs(sine) <= 1 ? Math.asin(sine) : cameraTiltRad;
    } else if (message instanceof MountStatus mount) {
      cameraTiltRad = Math.toRadians(mount.pointingA() / 100.0);
    } else if (message instanceof AutopilotVersion version) {
      firmware =
          (int)
              (100 * (version.flightSwVersion() >> 24 & 0xFF)
                  + (version.flightSwVersion() >> 16 & 0xFF));
    } else if (message instanceof Statustext text) {
      read(text.text(), nowS);
    }
  }

  private void read(String text, double nowS) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.startsWith("leak detected")) {
      leak = new Stamped<>(nowS, true);
    } else if (lower.contains("mode change failed")) {
      modeRefusal = new Stamped<>(nowS, text);
    }
  }

  void modeWasRefused(double nowS) {
    if (modeRefusal.ageS(nowS) > SAME_REFUSAL_S) {
      modeRefusal = new Stamped<>(nowS, "the autopilot refused the mode");
    }
  }
}
