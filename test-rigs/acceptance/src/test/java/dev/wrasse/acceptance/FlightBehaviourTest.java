package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.core.viewpoints.Limits;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.CuedPilot;
import dev.wrasse.sim.rov.Fault;
import dev.wrasse.sim.rov.Mode;
import dev.wrasse.sim.rov.Sticks;
import io.dronefleet.mavlink.ardupilotmega.VisionPositionDelta;
import io.dronefleet.mavlink.common.CommandLong;
import io.dronefleet.mavlink.common.LocalPositionNed;
import io.dronefleet.mavlink.common.ManualControl;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.SetPositionTargetLocalNed;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The safety rules, one at a time, in simulated time. */
class FlightBehaviourTest {
  private static final Conditions ROUGH =
      Conditions.CALM.withCurrent(new Vector3D(0.15, 0.2, 0)).withLink(0.2, 0.02);

  @Test
  void handBackStartsWithin200MsOfTheFirstMovedStickMessage() {
    for (int seed = 0; seed < 10; seed++) {
      SimulatedFlight flight = new SimulatedFlight(ROUGH, seed).start().runFor(2 + 3.3 * seed);
      flight.dive.moveSticks(new Sticks(0, 0.3, 0, 0, 0));
      flight.runFor(3);

      double movedS =
          flight.heard.stream()
              .filter(
                  heard ->
                      heard.value().message() instanceof ManualControl sticks && sticks.y() == 300)
              .findFirst()
              .orElseThrow()
              .timeS();
      assertThat(flight.commandsSince(movedS, Command.SetMode.class).get(0).timeS() - movedS)
          .isLessThan(0.2);
      assertThat(flight.dive.truth().mode()).isEqualTo(Mode.POSHOLD);
    }
  }

  @Test
  void dvlSilenceFreezesTheSetpointAtOneSecondAndHandsBackAtThree() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start().runFor(4);
    flight.dive.inject(Fault.DVL_LOST);
    flight.runFor(6);

    double silentS =
        flight.heard.stream()
            .filter(heard -> heard.value().message() instanceof VisionPositionDelta)
            .mapToDouble(Stamped::timeS)
            .max()
            .orElseThrow();
    List<Stamped<Command.Hold>> holds = flight.commandsSince(silentS, Command.Hold.class);
    assertThat(
            holds.stream()
                .filter(hold -> hold.timeS() < silentS + 0.95)
                .map(Stamped::value)
                .distinct())
        .hasSizeGreaterThan(5);
    assertThat(
            holds.stream()
                .filter(hold -> hold.timeS() > silentS + 1.05 && hold.timeS() < silentS + 2.95)
                .map(Stamped::value)
                .distinct())
        .hasSize(1);
    Stamped<Command.SetMode> release = flight.commandsSince(silentS, Command.SetMode.class).get(0);
    assertThat(release.timeS() - silentS).isBetween(2.99, 3.1);
    assertThat(release.value().mode()).isEqualTo(FlightMode.ALT_HOLD);
  }

  @Test
  void aShortDvlGapIsAnnouncedAndRiddenOut() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start().runFor(4);
    flight.dive.inject(Fault.DVL_LOST);
    flight.runFor(2).dive.clear(Fault.DVL_LOST);

    assertThat(flight.runToEnd().outcome()).isEqualTo(Progress.Outcome.COMPLETED);
    assertThat(flight.dive.announcements())
        .contains("Wrasse: DVL silent, holding", "Wrasse: view 3 of 5 taken")
        .allMatch(text -> text.length() <= 50);
  }

  @Test
  void anAgentKilledMidLegLeavesTheVehicleHolding() {
    double furthestM = 0;
    for (int seed = 0; seed < 8; seed++) {
      SimulatedFlight flight = new SimulatedFlight(ROUGH, seed).start().runFor(3 + seed);
      Vector3D killedAtM = flight.dive.truth().vehicle().positionM();
      flight.agentAlive = false;
      for (int second = 0; second < 60; second++) {
        furthestM =
            Math.max(
                furthestM, flight.runFor(1).dive.truth().vehicle().positionM().distance(killedAtM));
      }
      assertThat(flight.dive.truth().mode()).isEqualTo(Mode.GUIDED);
    }
    Suite.measured("a killed agent's vehicle moved at most %.2f m", furthestM);
    assertThat(furthestM).isLessThan(0.5);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void correctionAtLeastHalvesTheTrueErrorUnderDrift(boolean ping360) {
    double[] errorsM = new double[2];
    for (int seed = 0; seed < 10; seed++) {
      for (int corrected = 0; corrected < 2; corrected++) {
        SimulatedFlight flight =
            new SimulatedFlight(
                Conditions.CALM.withDrift(new Vector3D(seed, 0).scalarMultiply(0.003)), seed);
        flight.ping360 = ping360;
        flight.start();
        flight.tracking = corrected == 1;
        flight.ping1d = corrected == 1;
        flight.ping360 &= corrected == 1;
        flight.runToEnd();
        errorsM[corrected] += flight.meanTrueErrorM() / 10;
      }
    }
    Suite.measured(
        "3 mm/s drift, Ping360 %s: true error %.3f m uncorrected, %.3f m corrected",
        ping360, errorsM[0], errorsM[1]);
    assertThat(errorsM[1]).isLessThan(errorsM[0] / 2);
  }

  @Test
  void theAgentNeverArmsOrAsksForGuidedAgain() {
    SimulatedFlight flight = new SimulatedFlight(ROUGH, 2).start().runFor(5);
    flight.dive.pressModeButton(Mode.MANUAL);
    double takenS = flight.nowS;
    flight.runFor(30);

    assertThat(flight.dive.truth().mode()).isEqualTo(Mode.MANUAL);
    assertThat(flight.commandsSince(takenS, Command.SetMode.class)).isEmpty();
    assertThat(flight.sent)
        .noneMatch(
            message ->
                message instanceof ManualControl
                    || (message instanceof CommandLong command
                        && command.command().entry() == MavCmd.MAV_CMD_COMPONENT_ARM_DISARM));
    assertThat(flight.sent)
        .filteredOn(SetPositionTargetLocalNed.class::isInstance)
        .isNotEmpty()
        .allMatch(
            message ->
                message instanceof SetPositionTargetLocalNed target
                    && target.typeMask().value() == 0x9C0
                    && target.vx() == 0
                    && target.vy() == 0
                    && target.vz() == 0);
  }

  @Test
  void anAbortWhileGuidedIsStillOnItsWayLeavesGuided() {
    SimulatedFlight flight =
        new SimulatedFlight(Conditions.CALM.withLink(0, 0.2), 1).start().runFor(0.05);
    flight.stop = Reason.ABORT_REQUESTED;
    flight.runToEnd();

    assertThat(flight.runFor(3).dive.truth().mode()).isEqualTo(Mode.POSHOLD);
  }

  @Test
  void aRefusedGuidedShowsTheAutopilotsReason() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start();
    flight.dive.refuseGuided("Mode change failed: GUIDED requires position");

    Progress end = flight.runToEnd();

    assertThat(end.reason()).isEqualTo(Reason.GUIDED_REFUSED);
    assertThat(end.detail()).isEqualTo("Mode change failed: GUIDED requires position");
  }

  @Test
  void anObstacleOnThePathStopsTheLeg() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start();
    Vector3D obstacleM = flight.plan.legs().get(0).pointAt(1.3);
    flight.surroundings.addObstacle(obstacleM, 0.15);

    assertThat(flight.runToEnd().reason()).isEqualTo(Reason.OBSTACLE);
    assertThat(flight.dive.truth().vehicle().positionM().distance(obstacleM))
        .isGreaterThan(0.15 + Limits.DEFAULT.clearanceM());
  }

  @Test
  void aWallThatIsNearerThanPlannedEndsTheMission() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1);
    flight.ping360 = false;
    flight.start().runFor(1);
    flight.surroundings.addObstacle(flight.face.toWorld(new Vector3D(0, -3.9, 0)), 5);

    assertThat(flight.runToEnd().reason()).isEqualTo(Reason.TOO_CLOSE);
  }

  @Test
  void withoutAWallAngleAnAskewStartStillKeepsItsClearance() {
    for (double askewDeg : List.of(-20.0, -10.0, 10.0, 20.0)) {
      SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1, 90, askewDeg);
      flight.ping360 = false;
      flight.start().runToEnd();

      assertThat(flight.plan.assumptions()).singleElement().asString().contains("squarely");
      assertThat(flight.leastClearanceM)
          .as("askew %s", askewDeg)
          .isGreaterThan(Limits.DEFAULT.clearanceM());
    }
  }

  @Test
  void aGrosslyAskewStartIsCaughtByTheForwardBeam() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1, 90, -30);
    flight.ping360 = false;

    assertThat(flight.start().runToEnd().reason()).isEqualTo(Reason.TOO_CLOSE);
    Suite.measured(
        "30 degrees askew with no wall angle: stopped %.2f m from the face",
        flight.leastClearanceM);
  }

  @Test
  void aScanningSonarFindsTheWallsAngle() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1, 90, 25).start();

    assertThat(Angles.wrapRad(flight.plan.face().facingRad() - flight.face.facingRad()))
        .isCloseTo(0, within(0.02));
    assertThat(flight.plan.face().originM().distance(flight.face.originM())).isLessThan(0.03);
    assertThat(flight.plan.assumptions()).isEmpty();
    assertThat(flight.runToEnd().outcome()).isEqualTo(Progress.Outcome.COMPLETED);
  }

  @ParameterizedTest
  @ValueSource(doubles = {30, 45, 70})
  void anEmbankmentIsFlownWithTheCameraTiltedAndThenRestored(double slopeDeg) {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1, slopeDeg, 0).start().runFor(5);
    assertThat(flight.dive.truth().tiltRad()).isLessThan(-0.3);

    assertThat(flight.runToEnd().outcome()).isEqualTo(Progress.Outcome.COMPLETED);
    assertThat(flight.leastClearanceM).isGreaterThan(Limits.DEFAULT.clearanceM());
    assertThat(flight.runFor(1).dive.truth().tiltRad()).isZero();
  }

  @Test
  void aViewThatNeverSettlesIsTakenAnywayAndDegradesTheMission() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start();
    Vector3D lastM = flight.plan.legs().get(4).viewpointM();
    flight.runUntil(() -> flight.dive.truth().vehicle().positionM().distance(lastM) < 0.17, 200);
    flight.dive.inject(Fault.SNAGGED_TETHER);

    Progress end = flight.runToEnd();

    assertThat(end.outcome()).isEqualTo(Progress.Outcome.DEGRADED);
    assertThat(end.views()).hasSize(5);
    assertThat(end.views().get(4).errorM()).isGreaterThan(View.TOLERANCE_M);
  }

  @Test
  void repeatedPausesEndInATimeOut() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start();
    Metronome fish = new Metronome(5.7);
    flight.eachCycle =
        () -> {
          if (fish.due(flight.nowS)) {
            flight.delayed.addAll(
                List.of(
                    new Reading.Ping(flight.nowS, 1.5, 0.6),
                    new Reading.Ping(flight.nowS, -1.5, 0.6)));
          }
        };

    assertThat(flight.runToEnd().reason()).isEqualTo(Reason.TIMED_OUT);
  }

  @Test
  void preflightNamesWhatAStockVehicleLacks() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.STOCK, 1);
    flight.ping1d = false;
    flight.ping360 = false;
    flight.camera = CameraHealth.FROZEN;
    assertThat(flight.preflight(MissionPlan.Mode.GUIDED))
        .contains("no telemetry from the autopilot");
    flight.dive.inject(Fault.LOW_BATTERY);
    flight.dive.inject(Fault.JOYSTICK_LOST);
    flight.runFor(6);

    assertThat(flight.control.preflight(MissionPlan.Mode.GUIDED, 0))
        .containsExactlyInAnyOrder(
            "the camera is frozen",
            "under 200 MB of disk is free",
            "the vehicle is not armed",
            "the battery is at 12.2 V, under 13.5 V",
            "ArduSub 4.1 is older than 4.5; use assisted mode",
            "the autopilot is in a failsafe",
            "the autopilot has no position; use assisted mode",
            "no valid DVL data; use assisted mode",
            "the pilot's sticks are not visible on this link",
            "no sonar range to the wall");
  }

  @Test
  void underwaterGpsAloneIsNotEnoughToBeFlownBy() {
    SimulatedFlight flight =
        new SimulatedFlight(
                new Conditions(
                    Vector3D.ZERO, Vector3D.ZERO, 0, 0.01, Conditions.Aiding.UNDERWATER_GPS, 405),
                1)
            .runFor(6);

    assertThat(flight.preflight(MissionPlan.Mode.GUIDED))
        .containsExactly("no valid DVL data; use assisted mode");
  }

  @Test
  void aFailsafesOwnModeIsLeftAlone() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start().runFor(5);
    flight.dive.enableAllFailsafes();
    flight.dive.inject(Fault.LEAK);

    assertThat(flight.runToEnd().reason()).isEqualTo(Reason.LEAK);
    assertThat(flight.dive.truth().mode()).isEqualTo(Mode.SURFACE);
  }

  @Test
  void anAssistedMissionTakesEveryViewAndCommandsNothing() {
    SimulatedFlight flight = new SimulatedFlight(Conditions.STOCK, 1);
    flight.ping360 = false;
    flight.start(MissionPlan.Mode.ASSISTED, Arc.DEFAULT);
    flight.eachCycle = new CuedPilot(flight.dive, flight.face, 1.5)::fly;

    Progress end = flight.runToEnd();

    assertThat(end.reason()).isNull();
    assertThat(end.views()).hasSize(5);
    assertThat(flight.trueErrorsM.values()).allMatch(errorM -> errorM < 0.2);
    assertThat(flight.commands)
        .allMatch(
            given ->
                given.value() instanceof Command.Announce
                    || given.value() instanceof Command.Capture);
    assertThat(flight.dive.truth().mode()).isEqualTo(Mode.ALT_HOLD);
  }

  @Test
  void anAssistedMissionThatThePilotIgnoresTimesOut() {
    assertThat(
            new SimulatedFlight(Conditions.STOCK, 1)
                .start(MissionPlan.Mode.ASSISTED, Arc.DEFAULT)
                .runToEnd()
                .reason())
        .isEqualTo(Reason.TIMED_OUT);
  }

  @Test
  void ratesThatTheGroundStationOverwritesAreRestored() {
    SimulatedFlight flight = new SimulatedFlight(ROUGH, 1).runFor(35);

    assertThat(flight.heard)
        .filteredOn(
            heard -> heard.timeS() > 32 && heard.value().message() instanceof LocalPositionNed)
        .hasSizeGreaterThan(36);
  }
}
