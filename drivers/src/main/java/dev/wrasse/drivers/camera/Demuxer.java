package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avdevice.avdevice_register_all;
import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOInterruptCB;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/**
 * The video packets of one source. It drives libavformat itself because FFmpegFrameGrabber has no
 * way to interrupt a stream that goes silent.
 */
final class Demuxer implements Packets {
  private static final long POLL_NANOS = 2_000_000;
  private static final Map<Long, BooleanSupplier> GIVE_UP_BY_ID = new ConcurrentHashMap<>();
  private static final AtomicLong NEXT_ID = new AtomicLong(1);

  // JavaCPP allows only a few callbacks of one type, so all demuxers share this one.
  private static final AVIOInterruptCB.Callback_Pointer INTERRUPT =
      new AVIOInterruptCB.Callback_Pointer() {
        @Override
        public int call(@Nullable Pointer id) {
          return id != null && GIVE_UP_BY_ID.getOrDefault(id.address(), () -> true).getAsBoolean()
              ? 1
              : 0;
        }
      };

  private final long id = NEXT_ID.getAndIncrement();
  private final BooleanSupplier giveUp;
  private final AVFormatContext format;
  private final int streamIndex;

  Demuxer(VideoSource.Demuxed source, BooleanSupplier giveUp) throws IOException {
    this.giveUp = giveUp;
    format = avformat_alloc_context();
    GIVE_UP_BY_ID.put(id, giveUp);
    format
        .interrupt_callback()
        .callback(INTERRUPT)
        .opaque(
            new Pointer() {
              {
                address = id;
              }
            });
    try {
      streamIndex = open(source);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private int open(VideoSource.Demuxed source) throws IOException {
    if (source instanceof VideoSource.V4l2) {
      avdevice_register_all();
      // V4L2 never polls the interrupt callback, so a stalled camera would block for ever.
      format.flags(format.flags() | AVFormatContext.AVFMT_FLAG_NONBLOCK);
    }
    VideoSource.Opening opening = source.opening();
    AVDictionary options = new AVDictionary(null);
    opening.options().forEach((key, value) -> av_dict_set(options, key, value, 0));
    int status =
        avformat_open_input(
            format,
            opening.url(),
            opening.demuxer().isEmpty() ? null : av_find_input_format(opening.demuxer()),
            options);
    av_dict_free(options);
    Ffmpeg.check(status);
    // Transport streams only reveal their content when read; other sources declare it.
    if (source instanceof VideoSource.Recording
        && format.iformat().name().getString().startsWith("mpeg")) {
      Ffmpeg.check(avformat_find_stream_info(format, (PointerPointer<?>) null));
    }
    return Ffmpeg.check(
        av_find_best_stream(format, AVMEDIA_TYPE_VIDEO, -1, -1, (PointerPointer<?>) null, 0));
  }

  @Override
  public AVStream stream() {
    return format.streams(streamIndex);
  }

  @Override
  public boolean isStill() {
    String demuxer = format.iformat().name().getString();
    return demuxer.equals("image2") || demuxer.endsWith("_pipe");
  }

  @Override
  public boolean read(AVPacket packet) throws IOException {
    while (!giveUp.getAsBoolean()) {
      av_packet_unref(packet);
      int status = av_read_frame(format, packet);
      if (status == AVERROR_EOF && !giveUp.getAsBoolean()) {
        return false;
      } else if (status == AVERROR_EAGAIN()) {
        LockSupport.parkNanos(POLL_NANOS);
      } else if (giveUp.getAsBoolean()) {
        // An interrupted read flushes the parser's last frame, which by now is stale.
        break;
      } else if (Ffmpeg.check(status) >= 0 && packet.stream_index() == streamIndex) {
        return true;
      }
    }
    throw new IOException("no video is arriving");
  }

  @Override
  public void close() {
    avformat_close_input(format);
    GIVE_UP_BY_ID.remove(id);
  }
}
