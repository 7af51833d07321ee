package dev.wrasse.agent.analysis;

import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Times the live pipeline on a clip that is looped as needed. As in the jobs, one thread decodes
 * and a {@link Pipeline} analyses.
 */
public final class Bench {
  /** Enough for Java to have compiled the pipeline; a slow model is given a time instead. */
  private static final int WARM_UP_FRAMES = 100;

  private static final double WARM_UP_S = 3;

  private final Path clip;
  private final Analyser<?> analyser;
  private final BlockingQueue<Frame> decoded = new ArrayBlockingQueue<>(2);

  /**
   * A run's figures.
   *
   * @param stages each one's mean processor time on its own thread. On 2 cores, that is all of its
   *     time
   */
  public record Result(
      double fps,
      double latencyP99Ms,
      Map<String, Double> stages,
      String provider,
      String model,
      String inputSize,
      String sourceSize,
      int frames) {}

  private Bench(Path clip, OnnxModel model) {
    this.clip = clip;
    analyser = Analyser.of(model);
  }

  public static Result run(OnnxModel model, Path clip, int frames)
      throws IOException, InterruptedException {
    MediaFiles.open(clip).close();
    Bench bench = new Bench(clip, model);
    ExecutorService decoding = Executors.newSingleThreadExecutor();
    Future<?> decoder = decoding.submit(bench::decodeForEver);
    try (Pipeline<?> pipeline =
        Pipeline.start(
            bench.analyser,
            patience ->
                Optional.ofNullable(bench.decoded.poll(patience.toMillis(), TimeUnit.MILLISECONDS)),
            model.concurrentRuns())) {
      return bench.time(pipeline, decoder, model, frames);
    } finally {
      decoding.shutdownNow();
      decoding.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  private Result time(Pipeline<?> pipeline, Future<?> decoder, OnnxModel model, int frames)
      throws IOException, InterruptedException {
    Frame first = next(pipeline, decoder);
    double warmS = MonotonicClock.nowS() + WARM_UP_S;
    for (int frame = 0;
        frame < Math.min(frames, WARM_UP_FRAMES) && MonotonicClock.nowS() < warmS;
        frame++) {
      next(pipeline, decoder);
    }
    analyser.times().reset();
    double startS = MonotonicClock.nowS();
    double[] latenciesS = new double[frames];
    for (int frame = 0; frame < frames; frame++) {
      double begunS = next(pipeline, decoder).timeS();
      latenciesS[frame] = MonotonicClock.nowS() - begunS;
    }
    double fps = frames / (MonotonicClock.nowS() - startS);
    Arrays.sort(latenciesS);
    return new Result(
        Math.round(100 * fps) / 100.0,
        Math.round(1e4 * latenciesS[(int) Math.ceil(0.99 * frames) - 1]) / 10.0,
        analyser.times().means(),
        model.provider(),
        model.file().toString(),
        first.picture().size().toString(),
        first.sourceSize().toString(),
        frames);
  }

  private Frame next(Pipeline<?> pipeline, Future<?> decoder)
      throws IOException, InterruptedException {
    while (!decoder.isDone()) {
      Optional<Frame> done = pipeline.next().map(Analysis::frame);
      if (done.isPresent()) {
        return done.get();
      }
    }
    throw new IOException(clip + " could not be decoded to its end");
  }

  /** Each frame is stamped as its decoding begins, so that latency includes it. */
  private Void decodeForEver() throws IOException, InterruptedException {
    for (long sequence = 0; ; ) {
      double startS = MonotonicClock.nowS();
      StageTimes.Watch watch = analyser.times().watch();
      try (VideoDecoder decoder = MediaFiles.open(clip)) {
        do {
          watch.lap("decode");
          Picture picture = decoder.picture(analyser.videoSize(decoder.size()));
          watch.lap("scale");
          decoded.put(new Frame(sequence++, startS, 0, picture, decoder.size()));
          startS = MonotonicClock.nowS();
        } while (decoder.advance());
      }
    }
  }
}
