package dev.wrasse.sim.rov;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.scenes.Dice;
import io.dronefleet.mavlink.ardupilotmega.VisionPositionDelta;
import io.dronefleet.mavlink.common.RequestDataStream;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavAutopilot;
import io.dronefleet.mavlink.minimal.MavState;
import io.dronefleet.mavlink.minimal.MavType;
import io.dronefleet.mavlink.util.EnumValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * A vehicle, its pilot and its DVL, on one shared MAVLink link with the agent. It starts armed, and
 * holding position if it has a DVL.
 */
public final class Dive {
  private static final double STEP_S = 0.01;
  private static final int DVL_PERIOD_MICROS = 100_000;

  private final Conditions conditions;
  private final Dice dice;
  private final Hull hull;
  private final Autopilot autopilot;
  private final LossyLink toAgent;
  private final LossyLink fromAgent;
  private final Set<Fault> faults = EnumSet.noneOf(Fault.class);
  private final List<String> announcements = new ArrayList<>();
  private final Metronome joystick = new Metronome(1 / 24.0);
  private final Metronome heartbeats = new Metronome(1);
  private final Metronome streamRequests = new Metronome(30);
  private final Metronome dvl = new Metronome(DVL_PERIOD_MICROS / 1e6);
  private Sticks sticks = Sticks.CENTRED;
  private long steps;

  public Dive(Pose start, Conditions conditions, long seed) {
    this.conditions = conditions;
    dice = new Dice(seed);
    hull = new Hull(start);
    toAgent = new LossyLink(conditions, dice);
    fromAgent = new LossyLink(conditions, dice);
    autopilot =
        new Autopilot(hull, conditions, dice, message -> showAgent(new Sent(1, 1, message)));
  }

  /** Runs up to the given time, handing over the messages that reach the agent. */
  public synchronized void advanceTo(double timeS, Consumer<Sent> agent) {
    while (nowS() + STEP_S / 2 < timeS) {
      steps++;
      speakForOthers();
      fromAgent.deliver(nowS(), this::hearAgent);
      autopilot.estimate.step(hull, dvlLocked(), conditions.driftMps(), STEP_S);
      hull.step(autopilot.step(faults, nowS(), STEP_S), conditions.currentMps(), STEP_S);
      toAgent.deliver(nowS(), agent);
    }
  }

  private double nowS() {
    return steps * STEP_S;
  }

  private void speakForOthers() {
    boolean topside = !faults.contains(Fault.TOPSIDE_LOST);
    if (joystick.due(nowS()) && topside && !faults.contains(Fault.JOYSTICK_LOST)) {
      fromTopside(sticks.toMessage());
    }
    if (heartbeats.due(nowS())) {
      if (topside) {
        fromTopside(bystander(MavType.MAV_TYPE_GCS, 0));
      }
      // BlueOS's own heartbeat reads as armed and in mode 0 to anyone who does not filter it out.
      showAgent(new Sent(1, 194, bystander(MavType.MAV_TYPE_ONBOARD_CONTROLLER, 128)));
    }
    if (streamRequests.due(nowS()) && topside) {
      fromTopside(
          RequestDataStream.builder()
              .targetSystem(1)
              .targetComponent(1)
              .reqMessageRate(3)
              .startStop(1)
              .build());
    }
    if (dvl.due(nowS()) && dvlLocked()) {
      Vector3D movedM = bodyVelocityMps().scalarMultiply(DVL_PERIOD_MICROS / 1e6);
      showAgent(
          new Sent(
              Autopilot.PILOT_SYSTEM,
              0,
              VisionPositionDelta.builder()
                  .timeUsec(BigInteger.ZERO)
                  .timeDeltaUsec(BigInteger.valueOf(DVL_PERIOD_MICROS))
                  .angleDelta(List.of(0f, 0f, 0f))
                  .positionDelta(
                      List.of((float) movedM.getX(), (float) movedM.getY(), (float) movedM.getZ()))
                  .confidence(99)
                  .build()));
    }
  }

  private static Heartbeat bystander(MavType type, int baseMode) {
    return Heartbeat.builder()
        .type(type)
        .autopilot(MavAutopilot.MAV_AUTOPILOT_INVALID)
        .baseMode(EnumValue.create(baseMode))
        .systemStatus(MavState.MAV_STATE_ACTIVE)
        .mavlinkVersion(3)
        .build();
  }

  private void fromTopside(Object message) {
    Sent sent = new Sent(Autopilot.PILOT_SYSTEM, 190, message);
    autopilot.receive(sent, nowS());
    showAgent(sent);
  }

  private void showAgent(Sent sent) {
    if (!faults.contains(Fault.LINK_LOST)) {
      toAgent.send(sent, nowS());
    }
  }

  private void hearAgent(Sent sent) {
    if (sent.message() instanceof Statustext text) {
      announcements.add(text.text());
    }
    autopilot.receive(sent, nowS());
  }

  public synchronized void receiveFromAgent(Sent sent) {
    if (!faults.contains(Fault.LINK_LOST)) {
      fromAgent.send(sent, nowS());
    }
  }

  public synchronized void inject(Fault fault) {
    faults.add(fault);
    if (fault == Fault.ESTIMATOR_JUMP) {
      autopilot.estimate.positionM =
          autopilot.estimate.positionM.add(0.5, new Vector3D(dice.angleRad(), 0));
    }
    applyFaults();
  }

  public synchronized void clear(Fault fault) {
    faults.remove(fault);
    applyFaults();
  }

  private void applyFaults() {
    autopilot.estimate.headingErrorRad =
        faults.contains(Fault.COMPASS_ERROR) ? Math.toRadians(15) : 0;
    hull.snagM = faults.contains(Fault.SNAGGED_TETHER) ? hull.positionM : null;
  }

  /** Makes the autopilot refuse GUIDED with a text of its own, whatever its telemetry says. */
  public synchronized void refuseGuided(String text) {
    autopilot.guidedRefusal = text;
  }

  public synchronized void moveSticks(Sticks position) {
    sticks = position;
  }

  public synchronized boolean pressModeButton(Mode mode) {
    return autopilot.enter(mode);
  }

  public synchronized void pressArmButton(boolean arm) {
    autopilot.arm(arm);
  }

  /** Switches on the leak, battery and EKF failsafes, which a stock vehicle leaves off. */
  public synchronized void enableAllFailsafes() {
    autopilot.failsafes.allEnabled = true;
  }

  public synchronized boolean dvlLocked() {
    return conditions.aiding() == Conditions.Aiding.DVL && !faults.contains(Fault.DVL_LOST);
  }

  public synchronized Vector3D bodyVelocityMps() {
    return Hull.turned(hull.velocityMps, -hull.yawRad);
  }

  /** The truth, which the agent never sees. */
  public record Truth(
      Pose vehicle,
      double tiltRad,
      Vector3D estimateM,
      Mode mode,
      boolean armed,
      boolean pilotHasTilt) {
    public Pose camera() {
      return Mounting.BLUEROV2.camera(vehicle, tiltRad);
    }
  }

  public synchronized Truth truth() {
    return new Truth(
        Pose.level(hull.positionM, hull.yawRad),
        Math.toRadians(autopilot.tiltDeg),
        autopilot.estimate.positionM,
        autopilot.mode,
        autopilot.armed,
        autopilot.pilotHasTilt);
  }

  /** The texts that the agent has shown in the pilot's ground station. */
  public synchronized List<String> announcements() {
    return List.copyOf(announcements);
  }
}
