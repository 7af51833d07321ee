package dev.wrasse.core;

/** Says when something that repeats is due. It is due the first time that it is asked. */
public final class Metronome {
  private final double periodS;
  private double dueS = Double.NEGATIVE_INFINITY;

  public Metronome(double periodS) {
    this.periodS = periodS;
  }

  public boolean due(double nowS) {
    if (nowS < dueS - 1e-6) {
      return false;
    }
    // Keeps the beat through jitter, but does not make up for beats that were missed.
    dueS = nowS - dueS < periodS ? dueS + periodS : nowS + periodS;
    return true;
  }
}
