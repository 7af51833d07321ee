package dev.wrasse.sim.rov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.geometry.Pose;
import io.dronefleet.mavlink.common.MavFrame;
import io.dronefleet.mavlink.common.SetAttitudeTarget;
import io.dronefleet.mavlink.common.SetPositionTargetGlobalInt;
import io.dronefleet.mavlink.common.SetPositionTargetLocalNed;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.util.EnumValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

/** The simulator does the dangerous things that ArduSub 4.5 was measured to do. */
class HazardsTest {
  private static final Vector3D START_M = new Vector3D(0, 0, 5);

  private final List<Sent> heard = new ArrayList<>();
  private Dive dive = guided(Conditions.CALM);
  private double nowS;

  private static Dive guided(Conditions conditions) {
    Dive dive = new Dive(Pose.level(START_M, 0), conditions, 1);
    dive.pressModeButton(Mode.GUIDED);
    return dive;
  }

  private double movedAfter(double seconds) {
    nowS += seconds;
    dive.advanceTo(nowS, heard::add);
    return Hull.flat(dive.truth().vehicle().positionM()).getNorm();
  }

  private void send(int mask, double northM, double northMps, double yawRad) {
    dive.receiveFromAgent(
        new Sent(
            1,
            191,
            SetPositionTargetLocalNed.builder()
                .coordinateFrame(MavFrame.MAV_FRAME_LOCAL_NED)
                .typeMask(EnumValue.create(mask))
                .x((float) northM)
                .z(5)
                .vx((float) northMps)
                .yaw((float) yawRad)
                .build()));
  }

  private List<String> texts() {
    return heard.stream()
        .map(Sent::message)
        .filter(Statustext.class::isInstance)
        .map(text -> ((Statustext) text).text())
        .toList();
  }

  @Test
  void withoutItsDvlItThrustsAwayAndStaysInGuided() {
    dive.inject(Fault.DVL_LOST);

    assertThat(movedAfter(4.9)).isBetween(0.1, 0.5);
    assertThat(texts()).isEmpty();
    assertThat(movedAfter(10)).isBetween(2.0, 5.0);
    assertThat(texts()).containsExactly("EKF3 IMU0 stopped aiding");
    assertThat(dive.truth().mode()).isEqualTo(Mode.GUIDED);
    assertThat(dive.pressModeButton(Mode.SURFACE)).isFalse();
  }

  @Test
  void guidedIgnoresTheSticks() {
    dive.moveSticks(new Sticks(1, 1, 0, 0, 0));

    assertThat(movedAfter(5)).isLessThan(0.02);
  }

  @Test
  void aMovingTargetRunsOnAtTwiceItsVelocity() {
    send(0xDC0, 0, 0.3, 0);

    assertThat(movedAfter(10)).isBetween(1.7, 2.3);
  }

  @Test
  void aTargetSurvivesADisarmAndAHeadingSurvivesTheMode() {
    send(0x9C0, 1, 0, 1);
    movedAfter(0.1);
    dive.pressArmButton(false);
    assertThat(movedAfter(5)).as("coasting").isLessThan(0.3);
    dive.pressArmButton(true);
    assertThat(movedAfter(10)).isGreaterThan(0.9);

    dive.pressModeButton(Mode.ALT_HOLD);
    dive.moveSticks(new Sticks(0, 0, 0, 1, 0));
    movedAfter(1);
    dive.moveSticks(Sticks.CENTRED);
    dive.pressModeButton(Mode.GUIDED);
    movedAfter(5);
    assertThat(dive.truth().vehicle().yawRad()).isCloseTo(1, within(0.02));
  }

  @Test
  void yawAloneAndPartialAxesAreSilentlyDropped() {
    send(0x9FF, 1, 0, 1);
    send(0xDFC, 1, 0, 1);
    send(0, 1, 0, 1);

    assertThat(movedAfter(5)).isLessThan(0.02);
    assertThat(dive.truth().vehicle().yawRad()).isZero();
  }

  @Test
  void aSilentJoystickDisarmsAndALeakOnlySaysSo() {
    dive.inject(Fault.LEAK);
    movedAfter(21);
    assertThat(dive.truth().armed()).isTrue();
    dive.inject(Fault.JOYSTICK_LOST);
    movedAfter(3.2);

    assertThat(texts()).containsExactly("Leak Detected", "Leak Detected", "Lost manual control");
    assertThat(dive.truth().armed()).isFalse();
  }

  @Test
  void theLeakFailsafeSurfacesOnlyWithAPosition() {
    dive.enableAllFailsafes();
    dive.inject(Fault.DVL_LOST);
    movedAfter(6);
    dive.inject(Fault.LEAK);
    movedAfter(1);
    assertThat(dive.truth().mode()).isEqualTo(Mode.GUIDED);

    dive.clear(Fault.DVL_LOST);
    movedAfter(40);
    assertThat(dive.truth().vehicle().positionM().getZ()).isLessThan(0.3);
    assertThat(dive.truth().mode()).isEqualTo(Mode.ALT_HOLD);
  }

  @Test
  void theBatteryFailsafeForbidsRearmingAfterTheEkfFailsafeDisarms() {
    dive.enableAllFailsafes();
    dive.inject(Fault.LOW_BATTERY);
    dive.inject(Fault.COMPASS_ERROR);
    movedAfter(11);
    dive.pressArmButton(true);
    movedAfter(1);

    assertThat(texts())
        .containsExactly("EKF bad", "Battery 1 is low", "Arm: Battery 1 low voltage failsafe");
    assertThat(dive.truth().armed()).isFalse();
  }

  @Test
  void anOnboardHeartbeatAs255HidesALostTether() {
    dive.inject(Fault.TOPSIDE_LOST);
    for (int second = 0; second < 5; second++) {
      dive.receiveFromAgent(new Sent(255, 191, Heartbeat.builder().build()));
      movedAfter(1);
    }

    assertThat(texts()).containsExactly("Lost manual control");
  }

  @Test
  void withoutAPositionOneDepthTargetMovesItOnlyHalfAMetre() {
    dive = guided(Conditions.STOCK);
    dive.receiveFromAgent(
        new Sent(
            1,
            191,
            SetPositionTargetGlobalInt.builder()
                .typeMask(EnumValue.create(0xDFB))
                .alt(-8)
                .build()));
    dive.receiveFromAgent(
        new Sent(
            1,
            191,
            SetAttitudeTarget.builder()
                .typeMask(EnumValue.create(64))
                .q(List.of((float) Math.cos(0.25), 0f, 0f, (float) Math.sin(0.25)))
                .build()));
    movedAfter(15);

    assertThat(texts()).containsExactly("Mode change failed: GUIDED requires position");
    assertThat(dive.truth().vehicle().positionM().getZ()).isCloseTo(5.5, within(0.1));
    assertThat(dive.truth().vehicle().yawRad()).isCloseTo(0.5, within(0.03));
  }

  @Test
  void underwaterGpsAloneNeverSettles() {
    dive =
        guided(
            new Conditions(
                Vector3D.ZERO, Vector3D.ZERO, 0, 0.01, Conditions.Aiding.UNDERWATER_GPS, 405));

    assertThat(DoubleStream.generate(() -> movedAfter(2)).limit(60).average().orElseThrow())
        .isBetween(0.1, 0.45);
  }

  @Test
  void zeroVelocityDriftsInACurrentWhereAPositionHolds() {
    Conditions current = Conditions.CALM.withCurrent(new Vector3D(0, 0.25, 0));
    dive = guided(current);
    assertThat(movedAfter(15)).isLessThan(0.1);

    dive = guided(current);
    send(0xDC7, 0, 0, 0);
    assertThat(movedAfter(0)).isBetween(0.6, 1.6);
  }
}
