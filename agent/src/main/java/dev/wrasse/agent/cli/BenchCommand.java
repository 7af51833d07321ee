package dev.wrasse.agent.cli;

import dev.wrasse.agent.analysis.Analyser;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse bench}. Like the live jobs, it decodes on one thread and analyses on another. */
@Command(
    name = "bench",
    description = "Time the live pipeline, unpaced, on a clip that is looped as needed.")
public final class BenchCommand implements Callable<Integer> {
  private static final int WARM_UP_FRAMES = 40;

  @Mixin private ModelOptions models;

  @Parameters(index = "1", paramLabel = "CLIP")
  private Path clip;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "To time, after a warm-up (default ${DEFAULT-VALUE}).")
  private int frames = 300;

  @Mixin private Output output;

  record Result(
      double fps,
      double latencyP99Ms,
      Map<String, Double> stages,
      String provider,
      String model,
      String inputSize,
      String sourceSize,
      int frames) {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    BadInputException.requireInRange("--frames", frames, 10, 1_000_000);
    MediaFiles.open(clip).close();
    ExecutorService decoding = Executors.newSingleThreadExecutor();
    try (OnnxModel model = models.load()) {
      Analyser<?> analyser = Analyser.of(models.task(), model);
      BlockingQueue<Frame> decoded = new ArrayBlockingQueue<>(1);
      Future<?> decoder = decoding.submit(() -> decodeForEver(analyser, decoded));
      analyse(WARM_UP_FRAMES, analyser, decoded, decoder);
      analyser.times().reset();
      double startS = MonotonicClock.nowS();
      List<Timed> results = analyse(frames, analyser, decoded, decoder);
      double fps = frames / (MonotonicClock.nowS() - startS);
      double p99Ms =
          results.stream()
              .mapToDouble(Timed::latencyMs)
              .sorted()
              .toArray()[(int) Math.ceil(0.99 * frames) - 1];
      Timed last = results.get(frames - 1);
      return output.print(
          new Result(
              Math.round(100 * fps) / 100.0,
              Math.round(10 * p99Ms) / 10.0,
              analyser.times().means(),
              model.provider(),
              model.file().toString(),
              last.analysed.toString(),
              last.source.toString(),
              frames));
    } finally {
      decoding.shutdownNow();
      decoding.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  private record Timed(double latencyMs, Size analysed, Size source) {}

  private List<Timed> analyse(
      int count, Analyser<?> analyser, BlockingQueue<Frame> decoded, Future<?> decoder)
      throws IOException, InterruptedException {
    List<Timed> results = new ArrayList<>();
    while (results.size() < count) {
      Frame frame = decoded.poll(1, TimeUnit.SECONDS);
      if (frame != null) {
        analyser
            .accept(frame)
            .map(Analysis::frame)
            .ifPresent(
                done ->
                    results.add(
                        new Timed(
                            1000 * (MonotonicClock.nowS() - done.timeS()),
                            done.picture().size(),
                            done.sourceSize())));
      } else if (decoder.isDone()) {
        throw new IOException(clip + " could not be decoded to its end");
      }
    }
    return results;
  }

  /** Each frame is stamped as its decoding begins, so that latency includes it. */
  private Void decodeForEver(Analyser<?> analyser, BlockingQueue<Frame> decoded)
      throws IOException, InterruptedException {
    for (long sequence = 0; ; ) {
      double startS = MonotonicClock.nowS();
      try (VideoDecoder decoder = MediaFiles.open(clip)) {
        do {
          double decodedS = MonotonicClock.nowS();
          Picture picture = decoder.picture(analyser.videoSize(decoder.size()));
          analyser.times().add("decode", (long) (1e9 * (decodedS - startS)));
          analyser.times().add("scale", (long) (1e9 * (MonotonicClock.nowS() - decodedS)));
          decoded.put(new Frame(sequence++, startS, 0, picture, decoder.size()));
          startS = MonotonicClock.nowS();
        } while (decoder.advance());
      }
    }
  }
}
