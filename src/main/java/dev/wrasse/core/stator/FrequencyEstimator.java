package dev.wrasse.core.stator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.univariate.BrentOptimizer;
import org.hipparchus.optim.univariate.SearchInterval;
import org.hipparchus.optim.univariate.UnivariateObjectiveFunction;

/**
 * Finds a stator waveform's fundamental: the spectrum gives the peak, and a least-squares fit
 * refines it. Unlike an interpolated peak, the fit stays unbiased with only two cycles in view.
 */
public final class FrequencyEstimator {
  public static final int MIN_SAMPLES = 32;

  private static final double MIN_CYCLES = 1.5;

  /** A rotor's frequency wanders, so a long record is measured in pieces of about this length. */
  private static final int CYCLES_PER_PIECE = 128;

  /** White noise, and noise that is stronger at low frequencies, explain less than this. */
  private static final double MIN_QUALITY = 0.4;

  /** Over only a few cycles, a drifting offset can look much like a sine, so more is asked. */
  private static final double FEW_CYCLES = 6;

  private static final double MIN_QUALITY_OF_FEW = 0.8;

  private static final double MIN_PEAK_OVER_NEIGHBOURS = 30;
  private static final List<Integer> FUNDAMENTAL = List.of(1);

  /** A generator's waveform is the same in both half cycles, so its harmonics are odd. */
  private static final List<Integer> ODD_HARMONICS = List.of(1, 3, 5, 7);

  private FrequencyEstimator() {}

  /** Empty at standstill, and for noise, a constant, or less than one and a half cycles. */
  public static Optional<Tone> estimate(Waveform waveform) {
    if (waveform.length() < MIN_SAMPLES) {
      return Optional.empty();
    }
    double cycles =
        Spectrum.of(centred(waveform, 0, waveform.length())).peakHz()
            * waveform.length()
            / waveform.rateHz();
    int pieces = (int) Math.max(1, Math.min(cycles / CYCLES_PER_PIECE, waveform.length() / 256.0));
    List<Tone> tones = new ArrayList<>();
    for (long piece = 0; piece < pieces; piece++) {
      int from = (int) (piece * waveform.length() / pieces);
      int to = (int) ((piece + 1) * waveform.length() / pieces);
      steadyTone(centred(waveform, from, to)).ifPresent(tones::add);
    }
    if (2 * tones.size() <= pieces) {
      return Optional.empty();
    }
    return Optional.of(
        new Tone(
            tones.stream().mapToDouble(Tone::frequencyHz).average().orElseThrow(),
            tones.stream().mapToDouble(Tone::quality).sum() / pieces));
  }

  private static Optional<Tone> steadyTone(Waveform waveform) {
    double energy =
        waveform.phases().stream().flatMapToDouble(Arrays::stream).map(v -> v * v).sum();
    Spectrum spectrum = Spectrum.of(waveform);
    double binHz = waveform.rateHz() / waveform.length();
    if (!(energy > 0) || spectrum.peakHz() < binHz) {
      return Optional.empty();
    }
    double roughHz = refine(waveform, spectrum.peakHz(), binHz / 2, FUNDAMENTAL);
    List<Integer> harmonics =
        ODD_HARMONICS.stream()
            .filter(order -> order == 1 || order * (roughHz + binHz) < waveform.rateHz() / 2)
            .toList();
    double frequencyHz = refine(waveform, roughHz, binHz / 10, harmonics);
    // A ramp smears the peak, so the band around it counts as signal too.
    double quality =
        Math.max(
            HarmonicFit.explained(waveform, frequencyHz, harmonics) / energy,
            spectrum.shareNearPeak());
    boolean found =
        frequencyHz >= MIN_CYCLES * binHz
            && quality >= (frequencyHz < FEW_CYCLES * binHz ? MIN_QUALITY_OF_FEW : MIN_QUALITY)
            && spectrum.peakOverNeighbours() >= MIN_PEAK_OVER_NEIGHBOURS;
    return found ? Optional.of(new Tone(frequencyHz, Math.min(1, quality))) : Optional.empty();
  }

  private static double refine(
      Waveform waveform, double guessHz, double reachHz, List<Integer> harmonics) {
    return new BrentOptimizer(1e-9, reachHz * 1e-4)
        .optimize(
            new MaxEval(100),
            GoalType.MAXIMIZE,
            new SearchInterval(guessHz - reachHz, guessHz + reachHz, guessHz),
            new UnivariateObjectiveFunction(hz -> HarmonicFit.explained(waveform, hz, harmonics)))
        .getPoint();
  }

  /** A stretch of the waveform, without each phase's offset. */
  private static Waveform centred(Waveform waveform, int from, int to) {
    List<double[]> phases = new ArrayList<>();
    for (double[] phase : waveform.phases()) {
      double first = phase[from];
      double mean = Arrays.stream(phase, from, to).map(v -> v - first).average().orElseThrow();
      phases.add(Arrays.stream(phase, from, to).map(v -> v - first - mean).toArray());
    }
    return new Waveform(waveform.rateHz(), phases);
  }
}
