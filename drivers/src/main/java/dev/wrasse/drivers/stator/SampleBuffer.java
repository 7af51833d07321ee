package dev.wrasse.drivers.stator;

import dev.wrasse.core.stator.FrequencyEstimator;
import dev.wrasse.core.stator.StatorSource;
import dev.wrasse.core.stator.Waveform;
import dev.wrasse.drivers.MonotonicClock;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/** The last minute or so of samples, filled by one thread and read by another. */
final class SampleBuffer implements StatorSource {
  /** Over two minutes at an ADS1115's rate, and 13 s at 10 kHz. */
  private static final int CAPACITY = 1 << 17;

  private static final double STALE_S = 1;

  private final double[] timesS = new double[CAPACITY];
  private double[][] phases = new double[0][];
  private long count;
  private double arrivedS;
  private Listener listener = (timeS, values) -> {};

  /** A jump in time or a change in the number of phases starts the record afresh. */
  synchronized void add(double timeS, double... values) {
    double nowS = MonotonicClock.nowS();
    double stepS = timeS - timesS[slot(count - 1)];
    if (values.length != phases.length) {
      phases = new double[values.length][CAPACITY];
      count = 0;
    } else if (stepS < 0 || stepS > STALE_S || nowS - arrivedS > STALE_S) {
      count = 0;
    }
    timesS[slot(count)] = timeS;
    for (int phase = 0; phase < values.length; phase++) {
      phases[phase][slot(count)] = values[phase];
    }
    count++;
    arrivedS = nowS;
    listener.sample(timeS, values);
  }

  @Override
  public synchronized void listen(Listener next) {
    listener = next;
  }

  private static int slot(long index) {
    return (int) (index & (CAPACITY - 1));
  }

  @Override
  public synchronized Optional<Waveform> waveform(double seconds) {
    double endS = timesS[slot(count - 1)];
    long first = count;
    while (first > Math.max(0, count - CAPACITY) && endS - timesS[slot(first - 1)] <= seconds) {
      first--;
    }
    if (MonotonicClock.nowS() - arrivedS > STALE_S
        || count - first < FrequencyEstimator.MIN_SAMPLES
        || endS - timesS[slot(first)] < Math.min(seconds, 1) / 2) {
      return Optional.empty();
    }
    long from = first;
    return Optional.of(
        Waveform.resampled(
            since(timesS, from), Arrays.stream(phases).map(phase -> since(phase, from)).toList()));
  }

  private double[] since(double[] ring, long first) {
    return LongStream.range(first, count).mapToDouble(index -> ring[slot(index)]).toArray();
  }
}
