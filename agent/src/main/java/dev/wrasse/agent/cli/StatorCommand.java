package dev.wrasse.agent.cli;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.stator.Drivetrain;
import dev.wrasse.core.stator.FrequencyEstimator;
import dev.wrasse.core.stator.Imbalance;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.core.stator.Tone;
import dev.wrasse.core.stator.Waveform;
import dev.wrasse.drivers.stator.WaveformFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse stator}. */
@Command(
    name = "stator",
    description = "Measure rotor speed and blur from a recording of stator current.",
    footer = {"", "Example:", "  wrasse stator current.csv --pole-pairs 8 --exposure 1/90"})
public final class StatorCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "CSV or other delimited text.")
  private Path file;

  @Option(
      names = "--rate",
      paramLabel = "HZ",
      description = "The sample rate, if the file has no usable time column.")
  private @Nullable Double rateHz;

  @Option(
      names = "--columns",
      split = ",",
      arity = "1..*",
      paramLabel = "NAME",
      description = "Names, or numbers from 1. By default the currents, or else every signal.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--pole-pairs",
      paramLabel = "P",
      description = "Of the generator. Without it, rpm is unknown.")
  private @Nullable Integer polePairs;

  @Option(
      names = "--gear-ratio",
      description = "Generator turns for each rotor turn (default ${DEFAULT-VALUE}).")
  private double gearRatio = 1;

  @Option(
      names = "--exposure",
      paramLabel = "S",
      description = "Such as 0.011 or 1/90. Without it, blur and level are unknown.")
  private @Nullable String exposure;

  @Option(
      names = "--level-limits",
      split = ",",
      paramLabel = "DEG",
      description = "The most blur in levels 1 to 4 (default 6,7,8,9).")
  private @Nullable List<Double> levelLimitsDeg;

  @Mixin private Output output;

  record Result(
      @Nullable Double frequencyHz,
      @Nullable Double rpm,
      @Nullable Double blurDeg,
      @Nullable Integer level,
      @Nullable Double quality,
      @Nullable Imbalance imbalance,
      @Nullable String reason,
      double rateHz,
      int samples,
      List<String> columns) {}

  @Override
  public Integer call() {
    Drivetrain drivetrain =
        new Drivetrain(
            Objects.requireNonNullElse(polePairs, 1),
            gearRatio,
            exposureS(),
            Objects.requireNonNullElse(levelLimitsDeg, Drivetrain.PAPER_LEVEL_LIMITS_DEG));
    WaveformFile.Reading reading = WaveformFile.read(file, rateHz, columns);
    Waveform waveform = reading.waveform();
    Tone tone = FrequencyEstimator.estimate(waveform).orElse(null);
    RotorSpeed speed = tone == null || polePairs == null ? null : drivetrain.speedAt(tone);
    String reason =
        tone == null
            ? "no steady frequency: standstill, noise, or under 1.5 cycles"
            : speed == null
                ? "rpm needs --pole-pairs"
                : speed.level() == null ? "blur and level need --exposure" : null;
    return output.print(
        new Result(
            tone == null ? null : tone.frequencyHz(),
            speed == null ? null : speed.rpm(),
            speed == null ? null : speed.blurDeg(),
            speed == null ? null : speed.level(),
            tone == null ? null : tone.quality(),
            speed == null
                ? null
                : Imbalance.of(waveform, speed.frequencyHz(), drivetrain.cyclesPerTurn())
                    .orElse(null),
            reason,
            waveform.rateHz(),
            waveform.length(),
            reading.columns()));
  }

  private @Nullable Double exposureS() {
    try {
      return exposure == null
          ? null
          : exposure.startsWith("1/")
              ? 1 / Double.parseDouble(exposure.substring(2))
              : Double.parseDouble(exposure);
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "--exposure is seconds, such as 0.011 or 1/90, not '" + exposure + "'", e);
    }
  }
}
