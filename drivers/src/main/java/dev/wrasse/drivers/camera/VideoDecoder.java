package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_TIFF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_EF_EXPLODE;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** A cursor over a source's frames, for one thread. A still picture is a video of one frame. */
public final class VideoDecoder implements AutoCloseable {
  /** Above any inspection camera; a larger picture is refused before memory is spent on it. */
  public static final int MAX_PIXELS = 64_000_000;

  private final Packets packets;
  private final AVCodecContext codec;
  private final AVPacket packet = av_packet_alloc();
  private final AVFrame frame = av_frame_alloc();

  /** For the two sizes in use: analysis and full resolution. The latest used comes first. */
  private final Deque<Scaler> scalers = new ArrayDeque<>();

  private final boolean still;
  private long damagedFrames;
  private @Nullable VideoTap tap;

  /** Any wait for the source ends with an exception once {@code giveUp} is true. */
  public VideoDecoder(VideoSource source, BooleanSupplier giveUp) throws IOException {
    try {
      packets = Packets.of(source, giveUp);
    } catch (IOException e) {
      av_packet_free(packet);
      av_frame_free(frame);
      throw e;
    }
    still = packets.isStill();
    AVCodecParameters parameters = packets.stream().codecpar();
    AVCodec decoder = avcodec_find_decoder(parameters.codec_id());
    codec = avcodec_alloc_context3(decoder);
    try {
      Ffmpeg.check(avcodec_parameters_to_context(codec, parameters));
      // One thread: each further one would hold a live frame back.
      codec.thread_count(1).max_pixels(MAX_PIXELS);
      // A video survives a damaged frame; half a photograph must not pass for a whole one.
      // TIFF is left out, as its decoder would then also refuse any tag that it does not know.
      codec.err_recognition(still && parameters.codec_id() != AV_CODEC_ID_TIFF ? AV_EF_EXPLODE : 0);
      Ffmpeg.check(avcodec_open2(codec, decoder, (AVDictionary) null));
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  void copyPacketsTo(VideoTap destination) {
    tap = destination;
  }

  public boolean isStill() {
    return still;
  }

  /** Moves to the next frame; false at the end. */
  public boolean advance() throws IOException {
    while (true) {
      int status = avcodec_receive_frame(codec, frame);
      if (status >= 0) {
        damagedFrames += frame.decode_error_flags() == 0 ? 0 : 1;
        return true;
      }
      if (status == AVERROR_EOF) {
        return false;
      }
      if (status == AVERROR_EAGAIN()) {
        boolean more = packets.read(packet);
        if (more && tap != null) {
          tap.accept(packets.stream(), packet);
        }
        status = avcodec_send_packet(codec, more ? packet : null);
      }
      if (status < 0) {
        damagedFrames++;
      }
    }
  }

  /** How many frames so far were patched up or skipped because their data was damaged. */
  public long damagedFrames() {
    return damagedFrames;
  }

  /** The current frame's size as a player shows it. */
  public Size size() {
    return Orientation.of(frame).turn(new Size(frame.width(), frame.height()));
  }

  /** The current frame's time in its recording; empty if the container keeps none. */
  public OptionalDouble timeS() {
    long ticks = frame.best_effort_timestamp();
    AVStream stream = packets.stream();
    long start = stream.start_time() == AV_NOPTS_VALUE ? 0 : stream.start_time();
    return ticks == AV_NOPTS_VALUE
        ? OptionalDouble.empty()
        : OptionalDouble.of((ticks - start) * av_q2d(stream.time_base()));
  }

  /** The current frame, upright, at the given size. */
  public Picture picture(Size size) throws IOException {
    Orientation orientation = Orientation.of(frame);
    return orientation.apply(scalerFor(orientation.turn(size)).scale(frame));
  }

  private Scaler scalerFor(Size size) {
    Scaler scaler =
        scalers.stream()
            .filter(each -> each.size().equals(size))
            .findAny()
            .orElseGet(() -> new Scaler(size));
    scalers.remove(scaler);
    scalers.addFirst(scaler);
    if (scalers.size() > 2) {
      scalers.removeLast().close();
    }
    return scaler;
  }

  @Override
  public void close() {
    scalers.forEach(Scaler::close);
    av_frame_free(frame);
    av_packet_free(packet);
    avcodec_free_context(codec);
    packets.close();
  }
}
