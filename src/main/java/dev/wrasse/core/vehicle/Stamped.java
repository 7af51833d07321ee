package dev.wrasse.core.vehicle;

/** A reading, and when it arrived on the monotonic clock. */
public record Stamped<T>(double timeS, T value) {
  private static final double LONG_AGO_S = -1e9;

  /** A stand-in that is stale by any standard. */
  public static <T> Stamped<T> never(T placeholder) {
    return new Stamped<>(LONG_AGO_S, placeholder);
  }

  public boolean everArrived() {
    return timeS > LONG_AGO_S;
  }

  public double ageS(double nowS) {
    return nowS - timeS;
  }
}
