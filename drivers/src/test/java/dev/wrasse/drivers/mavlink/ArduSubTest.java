package dev.wrasse.drivers.mavlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Telemetry;
import io.dronefleet.mavlink.ardupilotmega.VisionPositionDelta;
import io.dronefleet.mavlink.common.CommandAck;
import io.dronefleet.mavlink.common.CommandLong;
import io.dronefleet.mavlink.common.ManualControl;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.MavResult;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavState;
import io.dronefleet.mavlink.util.EnumValue;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArduSubTest {
  private final List<Object> sent = new ArrayList<>();
  private final ArduSub vehicle = new ArduSub(sent::add);

  private static Heartbeat heartbeat(int mode, int baseMode) {
    return Heartbeat.builder()
        .customMode(mode)
        .baseMode(EnumValue.create(baseMode))
        .systemStatus(MavState.MAV_STATE_ACTIVE)
        .build();
  }

  private List<CommandLong> mountCommands() {
    return sent.stream()
        .filter(CommandLong.class::isInstance)
        .map(CommandLong.class::cast)
        .filter(command -> command.command().value() == 205)
        .toList();
  }

  @Test
  void onlyTheAutopilotsHeartbeatCounts() {
    vehicle.receive(new Envelope(1, 1, heartbeat(16, 89)), 0);
    vehicle.receive(new Envelope(1, 194, heartbeat(0, 128)), 0);

    assertThat(vehicle.poll(0).status().value())
        .isEqualTo(new Telemetry.Status(FlightMode.POSHOLD, false, false));
  }

  @Test
  void aRestingJoystickIsNotATakeoverAndAFlickIsNotMissed() {
    ManualControl resting = ManualControl.builder().target(1).x(36).y(7).z(511).r(-40).build();
    vehicle.receive(new Envelope(255, 190, resting), 0);
    vehicle.receive(
        new Envelope(7, 190, ManualControl.builder().target(1).x(900).z(500).build()), 0);
    assertThat(vehicle.poll(0).sticksMoved().everArrived()).isFalse();

    vehicle.receive(new Envelope(255, 190, ManualControl.builder().target(1).z(300).build()), 1);
    vehicle.receive(new Envelope(255, 190, resting), 1.04);
    assertThat(vehicle.poll(1.05).sticksMoved().timeS()).isEqualTo(1);
  }

  @Test
  void commandsAreRetriedInOrderAndASecondAcknowledgementIsNotTakenForTheNext() {
    vehicle.execute(new Command.ReleaseCamera(0), 0);
    CommandAck.Builder ack =
        CommandAck.builder()
            .command(MavCmd.MAV_CMD_DO_MOUNT_CONTROL)
            .result(MavResult.MAV_RESULT_ACCEPTED);
    for (int step = 0; step < 10; step++) {
      vehicle.receive(
          new Envelope(
              1,
              1,
              step >= 3 && step <= 5
                  ? ack.targetSystem(1).targetComponent(191).build()
                  : ack.targetSystem(255).targetComponent(190).build()),
          0.3 * step);
      vehicle.poll(0.3 * step);
    }

    assertThat(mountCommands())
        .extracting(command -> (int) command.param7() + "/" + command.confirmation())
        .containsExactly("2/0", "2/1", "2/2", "3/0");
  }

  @Test
  void aDvlWithoutLockIsNotHoldingStill() {
    vehicle.receive(new Envelope(255, 0, VisionPositionDelta.builder().confidence(0).build()), 0);

    assertThat(vehicle.poll(0).dvl().everArrived()).isFalse();
  }
}
