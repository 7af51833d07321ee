package dev.wrasse.core.stator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Evenly spaced samples of one or more phases, all of one length. */
public record Waveform(double rateHz, List<double[]> phases) {
  public int length() {
    return phases.get(0).length;
  }

  /** Of the strongest phase, about its mean. */
  public double rms() {
    return phases.stream()
        .mapToDouble(
            phase -> {
              double mean = Arrays.stream(phase).average().orElse(0);
              return Math.sqrt(
                  Arrays.stream(phase)
                      .map(value -> (value - mean) * (value - mean))
                      .average()
                      .orElse(0));
            })
        .max()
        .orElseThrow();
  }

  /** Puts samples taken at rising, perhaps uneven, times on an even grid of the same density. */
  public static Waveform resampled(double[] timesS, List<double[]> phases) {
    int count = timesS.length;
    double stepS = (timesS[count - 1] - timesS[0]) / (count - 1);
    List<double[]> even = new ArrayList<>();
    for (double[] phase : phases) {
      double[] values = new double[count];
      for (int i = 0, before = 0; i < count; i++) {
        double timeS = timesS[0] + i * stepS;
        while (before < count - 2 && timesS[before + 1] <= timeS) {
          before++;
        }
        double gapS = timesS[before + 1] - timesS[before];
        double share = gapS > 0 ? (timeS - timesS[before]) / gapS : 0;
        values[i] = phase[before] + share * (phase[before + 1] - phase[before]);
      }
      even.add(values);
    }
    return new Waveform(1 / stepS, even);
  }
}
