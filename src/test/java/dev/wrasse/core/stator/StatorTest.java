package dev.wrasse.core.stator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatorTest {
  private static final Drivetrain PAPER =
      new Drivetrain(8, 1, 1 / 90.0, Drivetrain.PAPER_LEVEL_LIMITS_DEG);

  private final Random random = new Random(1);

  private static Waveform sampled(double seconds, DoubleUnaryOperator signal) {
    return new Waveform(
        860,
        List.of(
            IntStream.range(0, (int) (860 * seconds))
                .mapToDouble(i -> signal.applyAsDouble(i / 860.0))
                .toArray()));
  }

  private static double hzOf(Waveform waveform) {
    return FrequencyEstimator.estimate(waveform).map(Tone::frequencyHz).orElse(Double.NaN);
  }

  @ParameterizedTest
  @CsvSource({"2, 100", "2, 3"})
  void oneSecondAtTenDecibelsIsWithinFiveHundredthsOfAHertz(double lowHz, double highHz) {
    int good = 0;
    for (int trial = 0; trial < 1000; trial++) {
      double hz = random.nextDouble(lowHz, highHz);
      double startRad = random.nextDouble(2 * Math.PI);
      double offset = random.nextGaussian();
      Waveform waveform =
          sampled(
              1,
              t -> {
                double rad = 2 * Math.PI * hz * t + startRad;
                return offset
                    + Math.sin(rad)
                    + 0.1 * Math.sin(3 * rad + 1)
                    + 0.08 * Math.sin(5 * rad)
                    + Math.sqrt(0.05) * random.nextGaussian();
              });
      good += Math.abs(hzOf(waveform) - hz) <= 0.05 ? 1 : 0;
    }
    System.out.println(
        "measured: " + good + " of 1000 within 0.05 Hz, from " + lowHz + " to " + highHz + " Hz");
    assertThat(good).isGreaterThanOrEqualTo(990);
  }

  @Test
  void clippingSwitchingNoiseAndRampsAreCopedWith() {
    assertThat(
            hzOf(sampled(1, t -> Math.max(-0.3, Math.min(0.6, Math.sin(2 * Math.PI * 14.3 * t))))))
        .isCloseTo(14.3, within(0.02));
    assertThat(
            hzOf(
                sampled(
                    1,
                    t ->
                        Math.sin(2 * Math.PI * 14.3 * t)
                            + 0.5 * Math.signum(Math.sin(2 * Math.PI * 4000 * t))
                            + (random.nextInt(100) == 0 ? 4 : 0))))
        .isCloseTo(14.3, within(0.05));
    assertThat(hzOf(sampled(1, t -> Math.sin(2 * Math.PI * (12 * t + t * t)))))
        .as("12 to 14 Hz in a second")
        .isCloseTo(13, within(0.1));
    assertThat(hzOf(sampled(120, t -> Math.sin(2 * Math.PI * (10 * t + t * t / 24)))))
        .as("10 to 20 Hz in two minutes")
        .isCloseTo(15, within(0.3));
  }

  @Test
  void unevenSamplesOfThreePhasesAreCopedWith() {
    double[] timesS = random.doubles(600).sorted().toArray();
    List<double[]> phases =
        IntStream.range(0, 3)
            .mapToObj(
                phase ->
                    Arrays.stream(timesS)
                        .map(t -> Math.sin(2 * Math.PI * (37 * t + phase / 3.0)))
                        .toArray())
            .toList();

    assertThat(hzOf(Waveform.resampled(timesS, phases))).isCloseTo(37, within(0.02));
  }

  @Test
  void noiseDriftAndConstantsGiveNoFrequency() {
    assertThat(hzOf(sampled(1, t -> 3.3))).isNaN();
    assertThat(hzOf(sampled(1, t -> t))).isNaN();
    int driftTones = 0;
    for (int trial = 0; trial < 500; trial++) {
      assertThat(hzOf(sampled(random.nextDouble(0.05, 2), t -> random.nextGaussian()))).isNaN();
      double[] walk = {0};
      driftTones += Double.isNaN(hzOf(sampled(1, t -> walk[0] += random.nextGaussian()))) ? 0 : 1;
    }
    assertThat(driftTones).isLessThan(5);
  }

  @ParameterizedTest
  @CsvSource({"12, 6, 1", "12.1, 6.05, 2", "14, 7, 2", "16, 8, 3", "18, 9, 4", "18.1, 9.05, 5"})
  void thePapersTankGivesThePapersLevels(double hz, double blurDeg, int level) {
    RotorSpeed speed = PAPER.speedAt(new Tone(hz, 1));

    assertThat(speed.blurDeg()).isCloseTo(blurDeg, within(1e-9));
    assertThat(speed.level()).isEqualTo(level);
  }

  @Test
  void theSameFrequencyBarelyBlursAGearedTurbine() {
    RotorSpeed geared =
        new Drivetrain(2, 40, 1 / 90.0, Drivetrain.PAPER_LEVEL_LIMITS_DEG).speedAt(new Tone(20, 1));

    assertThat(geared.rpm()).isCloseTo(15, within(1e-9));
    assertThat(geared.level()).isEqualTo(1);
    assertThat(
            new Drivetrain(8, 1, null, Drivetrain.PAPER_LEVEL_LIMITS_DEG)
                .speedAt(new Tone(20, 1))
                .level())
        .isNull();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1.5, 4})
  void aOncePerTurnSwingIsMeasuredWhileTheTideChanges(double depthPercent) {
    double[] rotorRad = {0};
    Waveform waveform =
        sampled(
            15,
            t -> {
              rotorRad[0] +=
                  2
                      * Math.PI
                      * (14 + 0.05 * t)
                      / 8
                      * (1 + depthPercent / 100 * Math.sin(rotorRad[0]))
                      / 860;
              return Math.sin(8 * rotorRad[0])
                  + 0.08 * Math.sin(40 * rotorRad[0])
                  + 0.1 * random.nextGaussian();
            });

    Imbalance found = Imbalance.of(waveform, 14.4, 8).orElseThrow();

    assertThat(found.depthPercent()).isCloseTo(depthPercent, within(0.25));
    assertThat(found.exceeds(1)).isEqualTo(depthPercent > 1);
  }

  @Test
  void humIsStandstillAndSilenceIsNot() {
    StatorSource humming =
        new StatorSource() {
          @Override
          public Optional<Waveform> waveform(double seconds) {
            return Optional.of(sampled(seconds, t -> 0.002 * Math.sin(2 * Math.PI * 50 * t)));
          }
        };

    assertThat(Spin.of(humming, PAPER, 0.005).state()).isEqualTo(Spin.State.STANDSTILL);
    assertThat(Spin.of(new StatorSource() {}, PAPER, 0.005).state())
        .isEqualTo(Spin.State.NO_SIGNAL);
  }
}
