package dev.wrasse.agent.cli;

import dev.wrasse.agent.analysis.Analyser;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.drivers.camera.VideoSource;
import dev.wrasse.vision.ModelChoice;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse segment}. */
@Command(
    name = "segment",
    description = "Write masks, overlays and results for a picture, a folder, a video or a stream.",
    footer = {"", "Example:", "  wrasse segment crack dive.mp4 --out results"})
public final class SegmentCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(SegmentCommand.class);
  private static final Duration STREAM_PATIENCE = Duration.ofSeconds(12);

  @Mixin private ModelChoice models;

  @Parameters(
      index = "1",
      paramLabel = "INPUT",
      description = "A path, udp://HOST:PORT, rtsp://... or /dev/videoN.")
  private String input;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "For masks/, overlays/ and results.jsonl.")
  private Path out;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "Stop a video or stream after this many.")
  private long maxFrames = Long.MAX_VALUE;

  /** Frames given to the analyser whose results are still to come. */
  private final Queue<SegmentFolder.Origin> pending = new ArrayDeque<>();

  private final Metronome progress = new Metronome(5);

  @Override
  public Integer call() throws IOException, InterruptedException {
    BadInputException.requireInRange("--frames", (double) maxFrames, 1, Double.POSITIVE_INFINITY);
    VideoSource source = VideoSource.parse(input);
    try (OnnxModel model = models.load()) {
      Analyser<?> analyser = Analyser.of(model);
      long count;
      if (source instanceof VideoSource.Recording recording) {
        count =
            Files.isDirectory(recording.file())
                ? segmentFolder(recording.file(), analyser)
                : segmentFile(recording.file(), analyser);
      } else {
        count = segmentStream(source, analyser);
      }
      System.out.println(
          count + (count == 1 ? " picture in " : " pictures in ") + out.resolve("results.jsonl"));
    }
    return 0;
  }

  private long segmentFolder(Path pictures, Analyser<?> analyser) throws IOException {
    List<Path> files = MediaFiles.picturesIn(pictures);
    Map<String, Path> byStem = new HashMap<>();
    for (Path file : files) {
      Path twin = byStem.put(MediaFiles.stem(file), file);
      if (twin != null) {
        throw new BadInputException(twin + " and " + file + " would share one mask; rename one");
      }
    }
    List<String> failures = new ArrayList<>();
    try (SegmentFolder folder = new SegmentFolder(models.task(), out)) {
      for (Path file : files) {
        try (VideoDecoder decoder = MediaFiles.open(file)) {
          addStill(file, decoder, analyser, folder);
        } catch (BadInputException e) {
          failures.add(Worker.describe(e));
          folder.addFailure(file, Worker.describe(e));
        }
      }
      if (!failures.isEmpty()) {
        throw new BadInputException(
            failures.get(0)
                + "; "
                + failures.size()
                + " of "
                + files.size()
                + " pictures failed, and the rest are done");
      }
      return folder.count();
    }
  }

  /** A still is analysed at its own resolution, and with no neighbours. */
  private void addStill(Path file, VideoDecoder decoder, Analyser<?> analyser, SegmentFolder folder)
      throws IOException {
    Picture picture = decoder.picture(decoder.size());
    pending.add(
        new SegmentFolder.Origin(file.toString(), MediaFiles.stem(file), null, null, picture));
    deliver(Optional.of(() -> analyser.still(new Frame(0, 0, 0, picture, picture.size()))), folder);
  }

  private long segmentFile(Path file, Analyser<?> analyser) throws IOException {
    try (VideoDecoder decoder = MediaFiles.open(file);
        SegmentFolder folder = new SegmentFolder(models.task(), out)) {
      if (decoder.isStill()) {
        addStill(file, decoder, analyser, folder);
        return 1;
      }
      long index = 0;
      do {
        pending.add(
            numbered(
                file.toString(),
                MediaFiles.stem(file),
                index,
                decoder.timeS(),
                decoder.picture(decoder.size())));
        deliver(
            analyser.accept(
                new Frame(
                    index,
                    0,
                    0,
                    decoder.picture(analyser.videoSize(decoder.size())),
                    decoder.size())),
            folder);
      } while (++index < maxFrames && decoder.advance());
      deliver(analyser.flush(), folder);
      if (decoder.damagedFrames() > 0) {
        throw new BadInputException(
            file
                + " is damaged or cut short in "
                + decoder.damagedFrames()
                + " places; its "
                + index
                + " readable frames are done");
      }
      return index;
    }
  }

  /**
   * Runs until the stream falls silent. Frames that come faster than they are written are skipped.
   */
  private long segmentStream(VideoSource source, Analyser<?> analyser)
      throws IOException, InterruptedException {
    try (LiveCamera camera = new LiveCamera(source, size -> size).start()) {
      Optional<Frame> next = camera.frames().take(STREAM_PATIENCE);
      if (next.isEmpty()) {
        throw new BadInputException(
            "no video came from " + source.name() + " in " + STREAM_PATIENCE.toSeconds() + " s");
      }
      try (SegmentFolder folder = new SegmentFolder(models.task(), out)) {
        for (long index = 0;
            next.isPresent();
            next = ++index < maxFrames ? camera.frames().take(STREAM_PATIENCE) : Optional.empty()) {
          Frame frame = next.get();
          pending.add(
              numbered(
                  source.name(),
                  "stream",
                  index,
                  OptionalDouble.of(frame.mediaS()),
                  frame.picture()));
          deliver(
              analyser.accept(
                  frame.with(
                      Pictures.resized(frame.picture(), analyser.videoSize(frame.sourceSize())))),
              folder);
        }
        deliver(analyser.flush(), folder);
        return folder.count();
      }
    }
  }

  private static SegmentFolder.Origin numbered(
      String source, String stem, long index, OptionalDouble timeS, Picture picture) {
    return new SegmentFolder.Origin(
        source,
        String.format(Locale.ROOT, "%s_%06d", stem, index),
        index,
        timeS.isPresent() ? timeS.getAsDouble() : null,
        picture);
  }

  private void deliver(
      Optional<? extends Supplier<? extends Analysis>> analysis, SegmentFolder folder)
      throws IOException {
    if (analysis.isPresent()) {
      folder.add(pending.remove(), analysis.get().get());
    }
    if (progress.due(MonotonicClock.nowS()) && folder.count() > 1) {
      LOG.atInfo().addKeyValue("pictures", folder.count()).log("segmenting");
    }
  }
}
