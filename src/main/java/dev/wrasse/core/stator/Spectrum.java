package dev.wrasse.core.stator;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.FastMath;
import org.jtransforms.fft.DoubleFFT_1D;

/** The Hann-windowed power spectrum of a waveform, summed over its phases. */
final class Spectrum {
  /** Half the width of the window's main lobe, in cycles per record. */
  private static final double LOBE_CYCLES = 2;

  private static final double NEIGHBOURHOOD_CYCLES = 6;

  private final double[] power;
  private final double stepHz;
  private final double stepsPerCycle;
  private final int peak;

  private Spectrum(double[] power, double stepHz, double stepsPerCycle) {
    this.power = power;
    this.stepHz = stepHz;
    this.stepsPerCycle = stepsPerCycle;
    int strongest = 0;
    for (int step = 1; step < power.length; step++) {
      strongest = power[step] > power[strongest] ? step : strongest;
    }
    peak = strongest;
  }

  static Spectrum of(Waveform waveform) {
    int length = waveform.length();
    int padded = Integer.highestOneBit(length) * (length < 1 << 16 ? 8 : 2);
    DoubleFFT_1D fft = new DoubleFFT_1D(padded);
    double[] power = new double[padded / 2];
    for (double[] phase : waveform.phases()) {
      double[] data = new double[padded];
      for (int i = 0; i < length; i++) {
        data[i] = phase[i] * (1 - FastMath.cos(2 * Math.PI * (i + 0.5) / length));
      }
      fft.realForward(data);
      for (int step = 1; step < power.length; step++) {
        power[step] += data[2 * step] * data[2 * step] + data[2 * step + 1] * data[2 * step + 1];
      }
    }
    return new Spectrum(power, waveform.rateHz() / padded, (double) padded / length);
  }

  double peakHz() {
    return peak * stepHz;
  }

  /** The share of all power that lies within a tenth of the peak's frequency. */
  double shareNearPeak() {
    return Arrays.stream(power, peak - peak / 10, Math.min(power.length, peak + peak / 10 + 1))
            .sum()
        / Arrays.stream(power).sum();
  }

  /** How far the peak stands above the median of the spectrum beside it. Drift has no such peak. */
  double peakOverNeighbours() {
    int gap = (int) (LOBE_CYCLES * stepsPerCycle) + peak / 10;
    int reach = gap + (int) (NEIGHBOURHOOD_CYCLES * stepsPerCycle);
    double[] beside =
        IntStream.rangeClosed(Math.max(1, peak - reach), Math.min(power.length - 1, peak + reach))
            .filter(step -> Math.abs(step - peak) > gap)
            .mapToDouble(step -> power[step])
            .sorted()
            .toArray();
    return power[peak] / beside[beside.length / 2];
  }
}
