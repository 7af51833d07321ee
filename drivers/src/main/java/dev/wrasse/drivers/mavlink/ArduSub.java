package dev.wrasse.drivers.mavlink;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Telemetry;
import dev.wrasse.core.vehicle.Vehicle;
import io.dronefleet.mavlink.common.AutopilotVersion;
import io.dronefleet.mavlink.common.CommandAck;
import io.dronefleet.mavlink.common.CommandLong;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.MavFrame;
import io.dronefleet.mavlink.common.MavResult;
import io.dronefleet.mavlink.common.MavSeverity;
import io.dronefleet.mavlink.common.SetPositionTargetLocalNed;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavAutopilot;
import io.dronefleet.mavlink.minimal.MavState;
import io.dronefleet.mavlink.minimal.MavType;
import io.dronefleet.mavlink.util.EnumValue;
import java.util.Map;
import java.util.function.Consumer;

/** The agent's side of the conversation with ArduSub, with no I/O and no clock of its own. */
public final class ArduSub implements Vehicle {
  public static final int SYSTEM = 1;

  /**
   * The onboard computer. Speaking as 255 would hide a lost tether from the autopilot's failsafe.
   */
  public static final int COMPONENT = 191;

  private static final int AUTOPILOT = 1;
  private static final Map<FlightMode, Long> MODE_NUMBERS =
      Map.of(FlightMode.ALT_HOLD, 2L, FlightMode.GUIDED, 4L, FlightMode.POSHOLD, 16L);

  /**
   * Position, velocity and yaw. Position alone would restart ArduSub's S-curve with each message.
   */
  private static final int POSITION_VELOCITY_YAW = 0x9C0;

  private static final int MOUNT_BY_MAVLINK = 2;
  private static final int MOUNT_BY_PILOT = 3;
  private static final int MAX_TEXT_CHARS = 50;

  private final Consumer<Object> out;
  private final TelemetryDecoder decoder = new TelemetryDecoder();
  private final StreamRates rates = new StreamRates();
  private final CommandQueue commands;
  private final Metronome heartbeats = new Metronome(1);
  private final Metronome versionRequests = new Metronome(2);
  private double heardS = Double.NEGATIVE_INFINITY;

  /** {@code out} takes the messages to send, and must not wait. */
  public ArduSub(Consumer<Object> out) {
    this.out = out;
    commands = new CommandQueue(out);
  }

  static FlightMode modeNumbered(long number) {
    return MODE_NUMBERS.entrySet().stream()
        .filter(entry -> entry.getValue() == number)
        .map(Map.Entry::getKey)
        .findAny()
        .orElse(FlightMode.OTHER);
  }

  static CommandLong.Builder command(MavCmd id) {
    return CommandLong.builder().targetSystem(SYSTEM).targetComponent(AUTOPILOT).command(id);
  }

  public synchronized void receive(Envelope envelope, double nowS) {
    if (envelope.system() != SYSTEM || envelope.component() != AUTOPILOT) {
      decoder.fromOthers(envelope, nowS);
      return;
    }
    heardS = nowS;
    rates.count(envelope.message());
    decoder.fromAutopilot(envelope.message(), nowS);
    // ArduSub 4.1 leaves the addressee at zero.
    if (envelope.message() instanceof CommandAck ack
        && (ack.targetComponent() == COMPONENT || ack.targetSystem() == 0)) {
      commands.acknowledge(ack, nowS);
      if (ack.command().entry() == MavCmd.MAV_CMD_DO_SET_MODE
          && ack.result().entry() != MavResult.MAV_RESULT_ACCEPTED) {
        decoder.modeWasRefused(nowS);
      }
    }
  }

  @Override
  public synchronized Telemetry poll(double nowS) {
    if (heartbeats.due(nowS)) {
      out.accept(
          Heartbeat.builder()
              .type(MavType.MAV_TYPE_ONBOARD_CONTROLLER)
              .autopilot(MavAutopilot.MAV_AUTOPILOT_INVALID)
              .baseMode(EnumValue.create(0))
              .systemStatus(MavState.MAV_STATE_ACTIVE)
              .mavlinkVersion(3)
              .build());
    }
    Telemetry telemetry = decoder.snapshot();
    // Tries are not spent on a dead link, so the camera is still given back when it returns.
    if (nowS - heardS < 2) {
      rates.askAgainIfSlow(commands, nowS);
      if (telemetry.firmware() == 0 && versionRequests.due(nowS)) {
        commands.addOnce(
            command(MavCmd.MAV_CMD_REQUEST_MESSAGE)
                .param1(Frames.infoOf(AutopilotVersion.class).id()));
      }
      commands.sendDue(nowS);
    }
    return telemetry;
  }

  @Override
  public synchronized void execute(Command command, double nowS) {
    if (command instanceof Command.Hold hold) {
      out.accept(setpoint(hold, nowS));
    } else if (command instanceof Command.SetMode set) {
      // Not queued: only the mission knows when a repeat would overrule the pilot.
      out.accept(
          command(MavCmd.MAV_CMD_DO_SET_MODE)
              .param1(1)
              .param2(requireNonNull(MODE_NUMBERS.get(set.mode())).floatValue())
              .build());
    } else if (command instanceof Command.TiltCamera tilt) {
      commands.add(mount(MOUNT_BY_MAVLINK, tilt.tiltRad()));
    } else if (command instanceof Command.ReleaseCamera release) {
      commands.add(mount(MOUNT_BY_MAVLINK, release.tiltRad()));
      commands.add(mount(MOUNT_BY_PILOT, 0));
    } else if (command instanceof Command.Announce announce) {
      String text = "Wrasse: " + announce.text();
      out.accept(
          Statustext.builder()
              .severity(
                  announce.urgent()
                      ? MavSeverity.MAV_SEVERITY_WARNING
                      : MavSeverity.MAV_SEVERITY_NOTICE)
              .text(text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS)))
              .build());
    }
  }

  private static SetPositionTargetLocalNed setpoint(Command.Hold hold, double nowS) {
    return SetPositionTargetLocalNed.builder()
        .timeBootMs((long) (1000 * nowS) & 0xFFFFFFFFL)
        .targetSystem(SYSTEM)
        .targetComponent(AUTOPILOT)
        .coordinateFrame(MavFrame.MAV_FRAME_LOCAL_NED)
        .typeMask(EnumValue.create(POSITION_VELOCITY_YAW))
        .x((float) hold.positionM().getX())
        .y((float) hold.positionM().getY())
        .z((float) hold.positionM().getZ())
        .yaw((float) hold.yawRad())
        .build();
  }

  private static CommandLong.Builder mount(int mode, double tiltRad) {
    return command(MavCmd.MAV_CMD_DO_MOUNT_CONTROL)
        .param1((float) Math.toDegrees(tiltRad))
        .param7(mode);
  }
}
