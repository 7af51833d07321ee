package dev.wrasse.agent.turbine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.recording.Recorder;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.core.stator.StatorSource;
import dev.wrasse.drivers.BackgroundWriter;
import dev.wrasse.drivers.MonotonicClock;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Records a rotor's video and stator samples on one clock, for replay and labelling. */
final class RotorRecording implements StatorSource.Listener {
  private final BackgroundWriter file;
  private final double videoStartS;
  private double offsetS = Double.NaN;
  private double lastS;

  /** The body of a request to record. */
  record Order(double seconds) {
    Order {
      BadInputException.requireInRange("seconds", seconds, 1, 3600);
    }
  }

  private RotorRecording(BackgroundWriter file, double videoStartS) {
    this.file = file;
    this.videoStartS = videoStartS;
  }

  /** Returns the video's path in the data folder. */
  static String start(
      Order order, Recorder recorder, StatorSource stator, Supplier<TurbineStatus> status)
      throws IOException {
    Recorder.Take take =
        recorder
            .start(() -> subtitle(status.get()))
            .orElseThrow(
                () -> new Refusal("video can't be recorded; check recordings.video and the log"));
    double endS = MonotonicClock.nowS() + order.seconds;
    take.until(() -> MonotonicClock.nowS() > endS);
    stator.listen(new RotorRecording(take.companion(".csv"), take.startS()));
    take.whenEnded(() -> stator.listen((timeS, phases) -> {}));
    return take.video();
  }

  private static String subtitle(TurbineStatus now) {
    RotorSpeed speed = now.stator().speed();
    return (speed == null
            ? now.stator().state().name()
            : String.format(Locale.ROOT, "%.1f rpm", speed.rpm()))
        + (now.coveragePercent() == null
            ? "  cover unknown"
            : String.format(Locale.ROOT, "  worst blade %.0f%%", now.coveragePercent()))
        + "  flag "
        + now.flag();
  }

  @Override
  public void sample(double timeS, double[] phases) {
    String header =
        Double.isNaN(offsetS)
            ? IntStream.rangeClosed(1, phases.length)
                .mapToObj(phase -> ",current_" + phase)
                .collect(Collectors.joining("", "time_s", "\n"))
            : "";
    // The sampler's clock is set to the video's at first, and again if it restarts.
    if (Double.isNaN(offsetS) || Math.abs(timeS - lastS) > 1) {
      offsetS = MonotonicClock.nowS() - videoStartS - timeS;
    }
    lastS = timeS;
    double videoS = timeS + offsetS;
    double[] values = phases.clone();
    file.append(
        () ->
            (header
                    + String.format(Locale.ROOT, "%.6f", videoS)
                    + Arrays.stream(values)
                        .mapToObj(value -> "," + value)
                        .collect(Collectors.joining())
                    + "\n")
                .getBytes(UTF_8));
  }
}
