package dev.wrasse.core.fouling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FlagTest {
  private static final FlagRules RULES = new FlagRules(15, 8, 7200, 86_400, 15, 40);
  private static final String MODEL = "model";
  private static final double TIDE_S = 12.42 * 3600;

  private TurbineMemory memory = TurbineMemory.NEW_SITE.commissioned(MODEL);

  private static Assessment blades(Double... percents) {
    List<Assessment.Blade> blades =
        Arrays.stream(percents)
            .map(
                percent ->
                    new Assessment.Blade(
                        percent == null ? null : Cover.of(percent, new double[0]), List.of(), 1.0))
            .toList();
    return new Assessment(
        Cover.of(
            Arrays.stream(percents)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average()
                .orElseThrow(),
            new double[0]),
        blades,
        Assessment.Identity.TRACKED,
        1000);
  }

  private Flag.State watch(Verdict verdict, int minutes) {
    for (int minute = 0; minute < minutes; minute++) {
      memory = memory.after(verdict, 60, MODEL, RULES);
    }
    return memory.flag().state();
  }

  @Test
  void theWorstBladeRaisesItAfterTheDwellAndHysteresisHoldsIt() {
    assertThat(watch(blades(0.0, 0.0, 3.0), 1)).isEqualTo(Flag.State.CLEAR);
    assertThat(watch(blades(0.0, 0.0, 20.0), 119)).isEqualTo(Flag.State.CLEAR);
    assertThat(watch(blades(0.0, 0.0, 20.0), 1)).isEqualTo(Flag.State.RAISED);
    assertThat(watch(blades(0.0, 0.0, 10.0), 1000)).isEqualTo(Flag.State.RAISED);
    assertThat(watch(blades(0.0, 0.0, null), 1000))
        .as("the fouled blade is out of view")
        .isEqualTo(Flag.State.RAISED);
    assertThat(watch(blades(0.0, 0.0, 5.0), 120)).isEqualTo(Flag.State.CLEAR);
  }

  @ParameterizedTest
  @EnumSource(Doubt.class)
  void doubtNeitherRaisesNorClears(Doubt doubt) {
    assertThat(watch(new Verdict.Unknown(doubt), 500)).isEqualTo(Flag.State.UNKNOWN);
    watch(blades(30.0, 30.0), 120);
    assertThat(watch(new Verdict.Unknown(doubt), 1500)).isEqualTo(Flag.State.RAISED);
    assertThat(memory.unassessedS()).isEqualTo(1500 * 60);
  }

  @Test
  void aModelThatNobodyAcceptedRaisesNothing() {
    memory = memory.commissioned("another model");

    assertThat(watch(blades(60.0, 60.0), 500)).isEqualTo(Flag.State.UNKNOWN);
  }

  @Test
  void acknowledgingKeepsTheFlagAndTrendWhileCleaningDropsBoth() {
    watch(blades(30.0, 30.0), 3000);
    memory = memory.acknowledged();
    assertThat(watch(blades(30.0, 30.0), 10)).isEqualTo(Flag.State.RAISED);
    assertThat(memory.flag().acknowledged()).isTrue();
    assertThat(memory.trend().pointsPerDay(0)).isCloseTo(0, within(1e-9));

    memory = memory.cleaned();
    assertThat(watch(blades(1.0, 1.0), 1)).isEqualTo(Flag.State.CLEAR);
    assertThat(memory.trend().pointsPerDay(0)).isNull();
  }

  @Test
  void theControllersFlagOutlastsACleanRotor() {
    memory = memory.raisedByController();

    assertThat(watch(blades(0.0, 0.0), 1000)).isEqualTo(Flag.State.RAISED);
  }

  /**
   * Tides, nights, turbid spells, drifting weed, restarts and clock steps; then one blade fouls.
   */
  @Test
  void thirtyDaysGiveNoFalseFlagAndRealGrowthIsFlaggedWithinATide() {
    double slowestS = 0;
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      memory = TurbineMemory.NEW_SITE.commissioned(MODEL);
      double growthS = 86_400 * (27 + random.nextDouble(0.3, 0.5));
      double turbidUntilS = 0;
      double weedUntilS = 0;
      double raisedS = Double.NaN;
      for (double nowS = 0; nowS < 30 * 86_400; nowS += 60) {
        double flow = Math.abs(Math.sin(2 * Math.PI * nowS / TIDE_S));
        turbidUntilS =
            random.nextInt(4000) == 0 && nowS < 26 * 86_400
                ? nowS + random.nextDouble(20 * 3600)
                : turbidUntilS;
        // Weed drapes over a blade at slack water, and the flow takes it off again.
        weedUntilS =
            flow < 0.02 && random.nextInt(12) == 0 ? nowS + random.nextDouble(3600) : weedUntilS;
        if (random.nextInt(1500) == 0) {
          memory =
              memory.afterOutage(
                  List.of(40.0, -86_400.0, 1.7e9, 3 * 86_400.0).get(random.nextInt(4)));
        }
        double film = 3 + 0.25 * nowS / 86_400;
        double noise = 1 + 1.5 * flow;
        double hour = nowS / 3600 % 24;
        Verdict verdict =
            hour < 6 || hour > 18
                ? new Verdict.Unknown(Doubt.DARK)
                : nowS < turbidUntilS
                    ? new Verdict.Unknown(Doubt.MURKY)
                    : random.nextInt(20) == 0
                        ? new Verdict.Unknown(Doubt.PASSING_OBJECT)
                        : blades(
                            film + random.nextGaussian(0, noise),
                            film + random.nextGaussian(0, noise) + (nowS < weedUntilS ? 30 : 0),
                            film + random.nextGaussian(0, noise) + (nowS > growthS ? 9 : 0));
        memory = memory.after(verdict, 60, MODEL, RULES);
        if (memory.flag().state() == Flag.State.RAISED && Double.isNaN(raisedS)) {
          raisedS = nowS;
        }
      }
      assertThat(raisedS - growthS).as("seed %d", seed).isBetween(0.0, TIDE_S);
      assertThat(memory.flag().state()).isEqualTo(Flag.State.RAISED);
      slowestS = Math.max(slowestS, raisedS - growthS);
    }
    System.out.println(
        "measured: growth flagged after at most " + Math.round(slowestS / 60) + " min");
  }

  @Test
  void theTrendFollowsEachBlade() {
    for (int hour = 0; hour < 24 * 5; hour++) {
      watch(hour / 6 == 7 ? blades(60.0, 60.0) : blades(2 + 0.5 * hour / 24, 2.0), 60);
    }
    assertThat(memory.trend().pointsPerDay(1)).isCloseTo(0.5, within(0.05));
    assertThat(memory.trend().pointsPerDay(2)).isCloseTo(0, within(0.05));
  }
}
