package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_output_context2;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_INVALIDDATA;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_mallocz;

import dev.wrasse.core.Metronome;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a camera's own packets to a file from its own thread, and syncs them each second. */
public final class VideoRecording implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(VideoRecording.class);
  private static final int TICKS_PER_S = 90_000;
  private static final int MAX_WAITING_FRAMES = 1000;

  private final Path file;
  private final double startS;
  private final FileChannel synced;
  private final BlockingQueue<EncodedFrame> waiting = new ArrayBlockingQueue<>(MAX_WAITING_FRAMES);
  private final Metronome syncs = new Metronome(1);
  private final Worker worker;
  private @Nullable AVFormatContext muxer;
  private @Nullable EncodedFrame last;
  private double clockS;
  private volatile boolean stopped;

  VideoRecording(Path file, double startS) throws IOException {
    this.file = file;
    this.startS = startS;
    synced = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    worker =
        Worker.start(
            "recorder",
            self -> {
              self.pause(Duration.ofMillis(200));
              writeWaiting();
            });
  }

  /** When the file's first frame arrived, on the monotonic clock. */
  public double startS() {
    return startS;
  }

  /** True once it is closed, or the disk has refused it. */
  public boolean isStopped() {
    return stopped;
  }

  void offer(EncodedFrame frame) {
    boolean unused = !stopped && waiting.offer(frame);
  }

  private synchronized void writeWaiting() {
    try {
      for (EncodedFrame frame = waiting.poll(); frame != null; frame = waiting.poll()) {
        if (muxer != null || frame.key()) {
          write(muxer == null ? open(frame) : muxer, frame);
        }
      }
      if (syncs.due(MonotonicClock.nowS())) {
        synced.force(false);
      }
    } catch (IOException e) {
      stopped = true;
      waiting.clear();
      LOG.atWarn()
          .addKeyValue("file", file)
          .addKeyValue("cause", e.getMessage())
          .log("recording stopped");
    }
  }

  private AVFormatContext open(EncodedFrame first) throws IOException {
    AVFormatContext context = new AVFormatContext(null);
    Ffmpeg.check(avformat_alloc_output_context2(context, null, "mpegts", null));
    AVCodecParameters codec =
        avformat_new_stream(context, null)
            .codecpar()
            .codec_type(AVMEDIA_TYPE_VIDEO)
            .codec_id(first.codecId());
    if (first.setup().length > 0) {
      codec
          .extradata(
              new BytePointer(
                      av_mallocz((long) first.setup().length + AV_INPUT_BUFFER_PADDING_SIZE))
                  .put(first.setup()))
          .extradata_size(first.setup().length);
    }
    AVIOContext output = new AVIOContext(null);
    try {
      Ffmpeg.check(avio_open(output, "file:" + file, AVIO_FLAG_WRITE));
      Ffmpeg.check(avformat_write_header(context.pb(output).flush_packets(1), (AVDictionary) null));
    } catch (IOException e) {
      avio_close(output);
      avformat_free_context(context);
      throw e;
    }
    muxer = context;
    return context;
  }

  private void write(AVFormatContext context, EncodedFrame frame) throws IOException {
    if (last != null) {
      // The stream's clock restarts when the camera reconnects, and some streams have none.
      double stepS = frame.decodeS() - last.decodeS();
      clockS +=
          stepS > 0 && stepS < 2 ? stepS : Math.max(0.001, frame.arrivedS() - last.arrivedS());
    }
    last = frame;
    double reorderS = frame.showS() - frame.decodeS();
    AVPacket packet = av_packet_alloc();
    try {
      Ffmpeg.check(av_new_packet(packet, frame.bytes().length));
      packet.data().put(frame.bytes());
      packet
          .dts(Math.round(clockS * TICKS_PER_S))
          .pts(Math.round((clockS + (reorderS > 0 ? reorderS : 0)) * TICKS_PER_S))
          .flags(frame.key() ? AV_PKT_FLAG_KEY : 0);
      int status = av_write_frame(context, packet);
      // A packet that the tether damaged is left out; only the disk's refusal ends the recording.
      Ffmpeg.check(status == AVERROR_INVALIDDATA ? 0 : status);
    } finally {
      av_packet_free(packet);
    }
  }

  @Override
  public void close() throws IOException {
    stopped = true;
    worker.close();
    finish();
  }

  private synchronized void finish() throws IOException {
    try (synced) {
      writeWaiting();
      if (muxer != null) {
        av_write_trailer(muxer);
        avio_close(muxer.pb());
        avformat_free_context(muxer);
        muxer = null;
      }
    }
  }
}
