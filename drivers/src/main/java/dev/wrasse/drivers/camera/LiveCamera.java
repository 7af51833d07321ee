package dev.wrasse.drivers.camera;

import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import org.bytedeco.javacpp.Loader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes a source on its own thread, reconnecting for ever. A file plays at its own speed, once.
 */
public final class LiveCamera implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LiveCamera.class);

  private static final double LOST_AFTER_S = 0.9;

  /** Sensor noise changes even a still scene, and key frames come at least this often. */
  private static final double FROZEN_AFTER_S = 3;

  /** Long enough to wait out the gap between key frames when joining a stream. */
  private static final double FIRST_FRAME_PATIENCE_S = 12;

  private static final double RECONNECT_AFTER_S = 2;
  private static final double UNTIMED_FRAME_S = 0.04;

  private final VideoSource source;
  private final UnaryOperator<Size> analysisSize;
  private final FrameSlot slot = new FrameSlot();
  private final VideoTap tap = new VideoTap();
  private final Queue<CompletableFuture<Frame>> stillRequests = new ConcurrentLinkedQueue<>();
  private @Nullable Worker worker;
  private volatile @Nullable Frame latest;
  private volatile double changedS;
  private double giveUpS;
  private long sequence;

  /** Frames are scaled to {@code analysisSize} of the camera's size as they are decoded. */
  public LiveCamera(VideoSource source, UnaryOperator<Size> analysisSize) {
    this.source = source;
    this.analysisSize = analysisSize;
  }

  /** Loads FFmpeg's libraries ahead of need. */
  public static void preload() {
    Loader.load(org.bytedeco.ffmpeg.global.avformat.class);
    Loader.load(org.bytedeco.ffmpeg.global.swscale.class);
  }

  public LiveCamera start() {
    if (source instanceof VideoSource.Recording recording) {
      MediaFiles.open(recording.file()).close();
    }
    worker = Worker.start("camera", this::watchUntilLost);
    return this;
  }

  public FrameSlot frames() {
    return slot;
  }

  public VideoTap tap() {
    return tap;
  }

  public Optional<Frame> latest() {
    return Optional.ofNullable(latest);
  }

  /** The next frame, at the camera's full resolution. */
  public CompletableFuture<Frame> still() {
    CompletableFuture<Frame> request = new CompletableFuture<>();
    stillRequests.add(request);
    return request;
  }

  public CameraHealth health() {
    Frame frame = latest;
    if (frame == null || MonotonicClock.nowS() - frame.timeS() > LOST_AFTER_S) {
      return CameraHealth.LOST;
    }
    return frame.timeS() - changedS > FROZEN_AFTER_S ? CameraHealth.FROZEN : CameraHealth.LIVE;
  }

  private void watchUntilLost(Worker self) throws IOException {
    giveUpS = MonotonicClock.nowS() + FIRST_FRAME_PATIENCE_S;
    sequence++;
    try (VideoDecoder decoder =
        new VideoDecoder(source, () -> self.isClosed() || MonotonicClock.nowS() > giveUpS)) {
      decoder.copyPacketsTo(tap);
      double openedS = MonotonicClock.nowS();
      for (long count = 0; decoder.advance(); count++) {
        if (count == 0) {
          LOG.atInfo()
              .addKeyValue("source", source.name())
              .addKeyValue("size", decoder.size())
              .log("camera connected");
        }
        if (source instanceof VideoSource.Recording) {
          double dueS = openedS + decoder.timeS().orElse(count * UNTIMED_FRAME_S);
          self.pause(Duration.ofMillis((long) (1000 * (dueS - MonotonicClock.nowS()))));
        }
        giveUpS = MonotonicClock.nowS() + RECONNECT_AFTER_S;
        publish(decoder);
      }
    } catch (IOException e) {
      throw new IOException(source.name() + ": " + e.getMessage(), e);
    }
    if (!(source instanceof VideoSource.Recording)) {
      throw new IOException(source.name() + ": the stream ended");
    }
    LOG.atInfo().addKeyValue("source", source.name()).log("the recording has ended");
    self.pause(Duration.ofDays(10_000));
  }

  private void publish(VideoDecoder decoder) throws IOException {
    double timeS = MonotonicClock.nowS();
    Size size = decoder.size();
    Frame frame =
        new Frame(
            ++sequence,
            timeS,
            decoder.timeS().orElse(timeS),
            decoder.picture(analysisSize.apply(size)),
            size);
    Frame before = latest;
    if (before == null || !Arrays.equals(before.picture().bgr(), frame.picture().bgr())) {
      changedS = timeS;
    }
    latest = frame;
    slot.replace(frame);
    for (CompletableFuture<Frame> request = stillRequests.poll();
        request != null;
        request = stillRequests.poll()) {
      request.complete(frame.with(decoder.picture(size)));
    }
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.close();
    }
  }
}
