package dev.wrasse.core.stator;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How much the rotor speeds up and slows down once in each turn. One heavy or draggy blade does
 * that, and it shows in the dark.
 *
 * @param depthPercent the swing's amplitude, as a share of the mean speed
 * @param noisePercent the same measure at nearby rates, which is turbulence and noise
 */
public record Imbalance(double depthPercent, double noisePercent) {
  private static final int MIN_TURNS = 12;
  private static final double MIN_CYCLES_PER_TURN = 3;
  private static final List<Double> NEARBY_ORDERS = List.of(0.75, 0.82, 1.18, 1.25, 1.33, 1.4);

  public boolean exceeds(double limitPercent) {
    return depthPercent >= limitPercent && depthPercent >= 3 * noisePercent;
  }

  /**
   * Works on the lengths of successive electrical cycles. They are evenly spaced in rotor angle, so
   * the once-per-turn line stays sharp while the tide changes the speed. Empty with too few turns.
   */
  public static Optional<Imbalance> of(
      Waveform waveform, double frequencyHz, double cyclesPerTurn) {
    double[] periods = cycleLengths(waveform.phases().get(0), waveform.rateHz() / frequencyHz);
    if (cyclesPerTurn < MIN_CYCLES_PER_TURN || periods.length < MIN_TURNS * cyclesPerTurn) {
      return Optional.empty();
    }
    // A missed or doubled cycle would shift every later one to the wrong rotor angle.
    if (IntStream.range(1, periods.length)
        .anyMatch(i -> Math.abs(Math.log(periods[i] / periods[i - 1])) > 0.4)) {
      return Optional.empty();
    }
    // Each length is a mean over its cycle, which flattens the swing by a known factor.
    double flattening = Math.sin(Math.PI / cyclesPerTurn) / (Math.PI / cyclesPerTurn);
    double noise =
        Math.sqrt(
            NEARBY_ORDERS.stream()
                .mapToDouble(order -> Math.pow(swing(periods, order / cyclesPerTurn), 2))
                .average()
                .orElseThrow());
    return Optional.of(
        new Imbalance(
            100 * swing(periods, 1 / cyclesPerTurn) / flattening, 100 * noise / flattening));
  }

  /** The distances, in samples, between rising zero crossings of the smoothed signal. */
  private static double[] cycleLengths(double[] samples, double samplesPerCycle) {
    double mean = Arrays.stream(samples).average().orElse(0);
    int span = (int) Math.max(1, samplesPerCycle / 4);
    double[] smooth =
        movingSum(
            movingSum(Arrays.stream(samples).map(value -> value - mean).toArray(), span), span);
    double arming =
        -0.3 * Math.sqrt(Arrays.stream(smooth).map(value -> value * value).average().orElse(0));
    DoubleStream.Builder lengths = DoubleStream.builder();
    double previous = Double.NaN;
    boolean armed = false;
    for (int i = 2 * span; i < smooth.length; i++) {
      if (armed && smooth[i] >= 0) {
        double crossing = i - smooth[i] / (smooth[i] - smooth[i - 1]);
        lengths.add(crossing - previous);
        previous = crossing;
      }
      armed = smooth[i] < arming || (armed && smooth[i] < 0);
    }
    return lengths.build().skip(1).toArray();
  }

  private static double[] movingSum(double[] values, int span) {
    double[] sums = new double[values.length];
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += values[i] - (i >= span ? values[i - span] : 0);
      sums[i] = sum;
    }
    return sums;
  }

  /** The relative amplitude of the lengths at a rate, in repeats per cycle. */
  private static double swing(double[] periods, double rate) {
    double mean = Arrays.stream(periods).average().orElseThrow();
    double cos = 0;
    double sin = 0;
    for (int i = 0; i < periods.length; i++) {
      double windowed =
          (periods[i] / mean - 1) * (1 - Math.cos(2 * Math.PI * (i + 0.5) / periods.length));
      cos += windowed * Math.cos(2 * Math.PI * rate * i);
      sin += windowed * Math.sin(2 * Math.PI * rate * i);
    }
    return 2 * Math.hypot(cos, sin) / periods.length;
  }
}
