package dev.wrasse.core.fouling;

import java.util.Arrays;

/** A share of area that attachment covers, and the interval that it very likely lies in. */
public record Cover(double percent, double lowPercent, double highPercent) {
  // The model's own bias, which no amount of averaging removes. Fitted to hold for nine in ten
  // fouled blades of generated rotors outside the test scenes.
  private static final double MODEL_ERROR_POINTS = 3;
  private static final double MODEL_ERROR_SHARE = 0.35;

  /** {@code batches} are the same measure over successive stretches of time. */
  static Cover of(double percent, double[] batches) {
    double mean = Arrays.stream(batches).average().orElse(percent);
    double variance =
        Arrays.stream(batches).map(batch -> (batch - mean) * (batch - mean)).sum()
            / Math.max(1, batches.length - 1);
    double reach =
        MODEL_ERROR_POINTS
            + MODEL_ERROR_SHARE * percent
            + 2.5 * Math.sqrt(variance / Math.max(1, batches.length));
    return new Cover(percent, Math.max(0, percent - reach), Math.min(100, percent + reach));
  }
}
