package dev.wrasse.sim.rov;

import dev.wrasse.scenes.Dice;
import io.dronefleet.mavlink.common.CommandLong;
import io.dronefleet.mavlink.common.ManualControl;
import io.dronefleet.mavlink.common.MavResult;
import io.dronefleet.mavlink.common.RequestDataStream;
import io.dronefleet.mavlink.common.SetMode;
import io.dronefleet.mavlink.common.SetPositionTargetLocalNed;
import io.dronefleet.mavlink.minimal.Heartbeat;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** ArduSub's modes and commands. */
final class Autopilot {
  static final int PILOT_SYSTEM = 255;

  private static final double STICK_MPS = 0.5;
  private static final double STICK_MPS2 = 3;
  private static final double STICK_RADPS = Math.toRadians(45);
  private static final double FLOATING_MPS = 0.1;
  private static final double SURFACE_DEPTH_M = 0.1;
  private static final double MAX_TILT_DEG = 45;

  final Estimator estimate;
  final Failsafes failsafes;
  Mode mode;
  boolean armed = true;
  double batteryV;
  double tiltDeg;
  boolean pilotHasTilt = true;
  @Nullable String guidedRefusal;

  private final Hull hull;
  private final Reports reports;
  private final PositionLoop loop = new PositionLoop();
  private final Guidance guidance = new Guidance();
  private final HeldTargets held = new HeldTargets();
  private Sticks sticks = Sticks.CENTRED;
  private boolean hadPosition;

  Autopilot(Hull hull, Conditions conditions, Dice dice, Consumer<Object> out) {
    this.hull = hull;
    reports = new Reports(conditions.firmware(), out);
    estimate = new Estimator(hull.positionM, conditions.aiding(), dice);
    failsafes = new Failsafes(this, reports);
    hadPosition = estimate.hasPosition();
    mode = hadPosition ? Mode.POSHOLD : Mode.ALT_HOLD;
    loop.restart(estimate);
  }

  void receive(Sent sent, double nowS) {
    Object message = sent.message();
    if (sent.system() == PILOT_SYSTEM && message instanceof ManualControl control) {
      sticks = Sticks.of(control);
      failsafes.sticksS = nowS;
      failsafes.topsideS = nowS;
    } else if (sent.system() == PILOT_SYSTEM && message instanceof Heartbeat) {
      // From any component, so an onboard computer that speaks as 255 hides a lost tether.
      failsafes.topsideS = nowS;
    } else if (message instanceof RequestDataStream) {
      reports.slowDown();
    } else if (message instanceof SetPositionTargetLocalNed target && mode == Mode.GUIDED) {
      guidance.take(target, estimate, hull.yawRad);
    } else if (message instanceof CommandLong command) {
      reports.acknowledge(command.command().value(), obey(command), sent);
    } else if (message instanceof SetMode set) {
      reports.acknowledge(11, enter((int) set.customMode()), sent);
    } else if (mode == Mode.ALT_HOLD) {
      held.take(message, nowS);
    }
  }

  private MavResult obey(CommandLong command) {
    switch (command.command().value()) {
      case 176 -> {
        return enter((int) command.param2());
      }
      case 178 -> guidance.legSpeedMps = command.param2();
      case 205, 1000 -> {
        pilotHasTilt = command.command().value() == 205 && command.param7() == 3;
        tiltDeg =
            pilotHasTilt
                ? tiltDeg
                : Math.max(-MAX_TILT_DEG, Math.min(MAX_TILT_DEG, command.param1()));
      }
      case 400 -> {
        return arm(command.param1() == 1)
            ? MavResult.MAV_RESULT_ACCEPTED
            : MavResult.MAV_RESULT_FAILED;
      }
      case 511 -> {
        return reports.setInterval((int) command.param1(), command.param2() / 1e6)
            ? MavResult.MAV_RESULT_ACCEPTED
            : MavResult.MAV_RESULT_DENIED;
      }
      case 512 -> reports.version();
      default -> {
        return MavResult.MAV_RESULT_UNSUPPORTED;
      }
    }
    return MavResult.MAV_RESULT_ACCEPTED;
  }

  boolean arm(boolean wanted) {
    if (wanted && failsafes.forbidsArming()) {
      reports.text(2, "Arm: Battery 1 low voltage failsafe");
      return false;
    }
    armed = wanted;
    return true;
  }

  private MavResult enter(int modeNumber) {
    return Arrays.stream(Mode.values())
            .filter(each -> each.number == modeNumber)
            .anyMatch(this::enter)
        ? MavResult.MAV_RESULT_ACCEPTED
        : MavResult.MAV_RESULT_FAILED;
  }

  boolean enter(Mode wanted) {
    if (wanted == mode) {
      return true;
    }
    if (wanted == Mode.GUIDED && guidedRefusal != null) {
      reports.text(4, guidedRefusal);
      return false;
    }
    if (wanted.needsPosition && !estimate.hasPosition()) {
      reports.text(
          4,
          wanted == Mode.GUIDED
              ? "Mode change failed: GUIDED requires position"
              : "Flight mode change failed " + wanted);
      return false;
    }
    mode = wanted;
    loop.restart(estimate);
    if (mode == Mode.GUIDED) {
      guidance.enter(estimate, hull.yawRad);
    }
    reports.heartbeat(this);
    return true;
  }

  Hull.Demand step(Set<Fault> faults, double nowS, double stepS) {
    batteryV = faults.contains(Fault.LOW_BATTERY) ? 12.2 : 15.8;
    failsafes.check(faults, nowS);
    // That text is all: it stays armed, and stays in GUIDED.
    if (hadPosition && !estimate.hasPosition()) {
      reports.text(4, "EKF3 IMU0 stopped aiding");
    }
    hadPosition = estimate.hasPosition();
    if (mode == Mode.SURFACE && estimate.positionM.getZ() < SURFACE_DEPTH_M) {
      enter(Mode.ALT_HOLD);
    }
    reports.stream(this, hull, nowS);
    return steer(nowS, stepS);
  }

  private Hull.Demand steer(double nowS, double stepS) {
    if (!armed) {
      loop.restart(estimate);
      return new Hull.Demand(new Vector3D(0, 0, -FLOATING_MPS - hull.velocityMps.getZ()), 0);
    }
    Vector3D push = Hull.turned(new Vector3D(sticks.forward(), sticks.right(), 0), hull.yawRad);
    Vector3D climbMps =
        new Vector3D(
            0,
            0,
            mode == Mode.SURFACE
                ? -STICK_MPS
                : held.sinkMps(estimate.positionM.getZ(), nowS) - STICK_MPS * sticks.up());
    double turnRadps = STICK_RADPS * sticks.turn();
    if (mode == Mode.GUIDED) {
      // Only the yaw stick has any effect, and the heading swings back when it is let go.
      Hull.Demand guided = guidance.steer(estimate, loop, hull.yawRad, stepS);
      return turnRadps == 0 ? guided : new Hull.Demand(guided.accelerationMps2(), turnRadps);
    }
    if (mode == Mode.POSHOLD && estimate.hasPosition()) {
      return new Hull.Demand(
          loop.follow(climbMps.add(STICK_MPS, push), estimate, stepS), turnRadps);
    }
    return new Hull.Demand(
        push.scalarMultiply(STICK_MPS2)
            .add(loop.atVelocity(climbMps, estimate, stepS).getZ(), Vector3D.PLUS_K),
        turnRadps + held.turnRadps(hull.yawRad, nowS));
  }
}
