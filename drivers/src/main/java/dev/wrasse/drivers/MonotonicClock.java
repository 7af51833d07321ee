package dev.wrasse.drivers;

/** The one clock that timers and sensor stamps use. It never steps, whatever the date does. */
public final class MonotonicClock {
  private static final long START_NANOS = System.nanoTime();

  private MonotonicClock() {}

  public static double nowS() {
    return (System.nanoTime() - START_NANOS) / 1e9;
  }
}
