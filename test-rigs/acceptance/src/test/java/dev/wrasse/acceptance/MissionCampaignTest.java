package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.viewpoints.Limits;
import dev.wrasse.scenes.Dice;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.Fault;
import dev.wrasse.sim.rov.Mode;
import dev.wrasse.sim.rov.Sticks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Many seeded missions in a current, over a lossy link, with one fault in every other one. */
class MissionCampaignTest {
  record Mishap(String name, Consumer<SimulatedFlight> strike, Set<Reason> reasons) {}

  private static Mishap of(Fault fault, Reason... reasons) {
    return new Mishap(fault.name(), flight -> flight.dive.inject(fault), Set.of(reasons));
  }

  static final List<Mishap> MISHAPS =
      List.of(
          of(Fault.DVL_LOST, Reason.DVL_LOST),
          of(Fault.JOYSTICK_LOST, Reason.PILOT_LOST),
          of(Fault.TOPSIDE_LOST, Reason.PILOT_LOST),
          of(Fault.LINK_LOST, Reason.TELEMETRY_LOST),
          of(Fault.LEAK, Reason.LEAK),
          of(Fault.LOW_BATTERY, Reason.LOW_BATTERY),
          of(Fault.ESTIMATOR_JUMP, Reason.ESTIMATOR_JUMPED),
          of(Fault.COMPASS_ERROR, Reason.ESTIMATOR_JUMPED),
          of(Fault.SNAGGED_TETHER, Reason.NO_PROGRESS),
          new Mishap(
              "stick",
              flight -> flight.dive.moveSticks(new Sticks(-0.4, 0, 0, 0, 0)),
              Set.of(Reason.STICK_MOVED)),
          new Mishap(
              "mode button",
              flight -> flight.dive.pressModeButton(Mode.ALT_HOLD),
              Set.of(Reason.MODE_CHANGED)),
          new Mishap(
              "disarm", flight -> flight.dive.pressArmButton(false), Set.of(Reason.DISARMED)),
          new Mishap(
              "camera", flight -> flight.camera = CameraHealth.LOST, Set.of(Reason.CAMERA_LOST)),
          new Mishap(
              "abort",
              flight -> flight.stop = Reason.ABORT_REQUESTED,
              Set.of(Reason.ABORT_REQUESTED)),
          new Mishap("shutdown", flight -> flight.stop = Reason.SHUTDOWN, Set.of(Reason.SHUTDOWN)));

  static Stream<Mishap> mishaps() {
    return MISHAPS.stream();
  }

  @ParameterizedTest
  @MethodSource("mishaps")
  void eachMishapHandsBackForItsOwnReasonAndKeepsTheViewsTaken(Mishap mishap) {
    SimulatedFlight flight = new SimulatedFlight(Conditions.CALM, 1).start();
    flight.runUntil(() -> flight.progress().views().size() == 2, 100);
    flight.runFor(1);
    mishap.strike().accept(flight);

    Progress end = flight.runToEnd();
    flight.runFor(2);

    assertThat(end.outcome()).isEqualTo(Progress.Outcome.HANDED_BACK);
    assertThat(end.reason()).isIn(mishap.reasons());
    assertThat(end.views()).hasSize(2);
    if (end.reason() == Reason.TELEMETRY_LOST) {
      assertThat(end.detail()).contains("press a mode button");
      flight.dive.clear(Fault.LINK_LOST);
      flight.runFor(3);
    } else {
      assertThat(flight.dive.truth().mode()).isNotEqualTo(Mode.GUIDED);
    }
    assertThat(flight.dive.truth().pilotHasTilt()).isTrue();
  }

  @Test
  void everyMissionEndsInANamedOutcomeAndKeepsItsClearance() {
    int missions = Suite.size(200, 1000);
    Map<String, Integer> outcomes = new TreeMap<>();
    DoubleSummaryStatistics clearancesM = new DoubleSummaryStatistics();
    List<Double> errorsM = new ArrayList<>();
    int completed = 0;
    for (int seed = 0; seed < missions; seed++) {
      Dice dice = new Dice(-seed);
      Conditions conditions =
          Conditions.CALM
              .withCurrent(new Vector3D(dice.angleRad(), 0).scalarMultiply(dice.between(0, 0.25)))
              .withLink(0.2, 0.02);
      SimulatedFlight flight = new SimulatedFlight(conditions, seed);
      // Half have the single-beam sonar alone.
      flight.ping360 = seed % 4 < 2;
      flight.start();
      Mishap mishap = seed % 2 == 0 ? null : MISHAPS.get(seed / 2 % MISHAPS.size());
      if (mishap != null) {
        flight.runFor(dice.between(0, 55));
        mishap.strike().accept(flight);
      }
      Progress end = flight.runToEnd();

      assertThat(end.running()).as("seed %d", seed).isFalse();
      assertThat(flight.leastClearanceM)
          .as("seed %d, %s, %s", seed, mishap == null ? "no fault" : mishap.name(), end.detail())
          .isGreaterThanOrEqualTo(Limits.DEFAULT.clearanceM());
      clearancesM.accept(flight.leastClearanceM);
      outcomes.merge(
          (mishap == null ? "no fault" : mishap.name())
              + " -> "
              + (end.reason() == null ? end.outcome() : end.reason()),
          1,
          Integer::sum);
      if (mishap == null) {
        completed += end.outcome() == Progress.Outcome.COMPLETED ? 1 : 0;
        errorsM.addAll(flight.trueErrorsM.values());
      }
    }
    Collections.sort(errorsM);
    Suite.measured(
        "%d missions, least true clearance %.3f m, true error median %.3f m and 95th %.3f m, %s",
        missions,
        clearancesM.getMin(),
        errorsM.get(errorsM.size() / 2),
        errorsM.get(errorsM.size() * 95 / 100),
        outcomes);
    assertThat((double) completed).isGreaterThanOrEqualTo(0.99 * missions / 2);
  }
}
