package dev.wrasse.agent.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.site.Site;
import dev.wrasse.core.Metronome;
import dev.wrasse.drivers.BackgroundWriter;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoRecording;
import dev.wrasse.drivers.camera.VideoTap;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records one take at a time, with subtitles, and keeps recordings within the disk budget. */
public final class Recorder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);
  private static final DateTimeFormatter CUE_TIME = DateTimeFormatter.ofPattern("HH:mm:ss,SSS");

  private final Path dataDir;
  private final boolean enabled;
  private final VideoTap tap;
  private final Shelf shelf;
  private final Metronome tidying = new Metronome(5);
  private final Metronome warnings = new Metronome(600);
  private volatile @Nullable Take take;

  /** One video file, and the files that go with it. */
  public final class Take {
    private final Path file;
    private final VideoRecording recording;
    private final BackgroundWriter subtitles;
    private final Supplier<String> telemetry;
    private final Closer closer = new Closer();
    private volatile BooleanSupplier finished = () -> false;
    private int cues;
    private double cuedS;

    private Take(Path file, Supplier<String> telemetry) throws IOException {
      this.file = file;
      this.telemetry = telemetry;
      recording = closer.add(tap.record(file));
      try {
        subtitles = companion(".srt");
      } catch (IOException e) {
        closer.close();
        throw e;
      }
    }

    /** As a path in the data folder. */
    public String video() {
      return dataDir.relativize(file).toString();
    }

    /** On the monotonic clock. */
    public double startS() {
      return recording.startS();
    }

    /** A file of the same name that ends with the take. */
    public BackgroundWriter companion(String extension) throws IOException {
      return closer.add(
          new BackgroundWriter(file.resolveSibling(MediaFiles.stem(file) + extension)));
    }

    public void whenEnded(AutoCloseable action) {
      closer.add(action);
    }

    public void until(BooleanSupplier condition) {
      finished = condition;
    }

    private void cue() {
      double nowS = MonotonicClock.nowS() - startS();
      String cue =
          ++cues
              + "\n"
              + cueTime(cuedS)
              + " --> "
              + cueTime(nowS)
              + "\n"
              + Instant.now().truncatedTo(ChronoUnit.SECONDS)
              + "  "
              + telemetry.get().replaceAll("[\\p{Cc}<>{}]", " ")
              + "\n\n";
      subtitles.append(() -> cue.getBytes(UTF_8));
      cuedS = nowS;
    }
  }

  public Recorder(Path dataDir, Site.Recordings limits, VideoTap tap) {
    this.dataDir = dataDir;
    this.tap = tap;
    enabled = limits.video();
    shelf = new Shelf(dataDir, limits, dataDir.toFile()::getUsableSpace);
  }

  private static String cueTime(double seconds) {
    return CUE_TIME.format(LocalTime.MIDNIGHT.plusNanos((long) (1e9 * seconds)));
  }

  public Shelf shelf() {
    return shelf;
  }

  public Optional<String> video() {
    return Optional.ofNullable(take).map(Take::video);
  }

  /** Ends any earlier take. Empty if video is off or can't be recorded, which stops no mission. */
  public synchronized Optional<Take> start(Supplier<String> telemetry) {
    close();
    try {
      take = enabled ? new Take(shelf.next("video", ".ts"), telemetry) : null;
    } catch (IOException e) {
      LOG.atWarn().addKeyValue("cause", Worker.describe(e)).log("video is not being recorded");
    }
    return Optional.ofNullable(take);
  }

  public Worker run() {
    return Worker.start(
        "recordings",
        worker -> {
          worker.pause(Duration.ofMillis(500));
          turn();
        });
  }

  private synchronized void turn() throws IOException {
    double nowS = MonotonicClock.nowS();
    Take current = take;
    if (current != null) {
      current.cue();
      if (current.finished.getAsBoolean() || current.recording.isStopped()) {
        close();
      }
    }
    if (tidying.due(nowS)) {
      shelf.warning().filter(warning -> warnings.due(nowS)).ifPresent(LOG::warn);
      if (!shelf.tidy() && take != null) {
        LOG.warn("recording stopped, to leave room for findings");
        close();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (take != null) {
      take.closer.close();
      take = null;
    }
  }
}
