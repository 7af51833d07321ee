package dev.wrasse.core.cracks;

/** A value, and an interval that holds the truth nine times in ten. */
public record Estimate(double value, double low, double high) {
  public static Estimate within(double value, double reach) {
    return new Estimate(value, Math.max(0, value - reach), value + reach);
  }

  /** All that is known is that the truth is no larger. */
  public static Estimate atMost(double bound) {
    return new Estimate(bound, 0, bound);
  }

  public boolean holds(double truth) {
    return truth >= low && truth <= high;
  }
}
