package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import dev.wrasse.drivers.MonotonicClock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a camera's packets to a recording. It keeps those since the last key frame, so that one
 * can start at once.
 */
public final class VideoTap {
  private static final int MAX_KEPT_BYTES = 32_000_000;
  private static final int MAX_SETUP_BYTES = 1024;

  private final List<EncodedFrame> sinceKey = new ArrayList<>();
  private long keptBytes;
  private byte[] inBandSetup = new byte[0];
  private boolean recordable = true;
  private @Nullable VideoRecording recording;

  /**
   * Starts an MPEG-TS file, which plays up to wherever it is cut off. Any earlier recording gets no
   * more.
   */
  public synchronized VideoRecording record(Path file) throws IOException {
    if (!recordable) {
      throw new IOException("only H.264 and HEVC video can be recorded");
    }
    sinceKey.removeIf(
        frame -> MonotonicClock.nowS() - sinceKey.get(sinceKey.size() - 1).arrivedS() > 1);
    VideoRecording started =
        new VideoRecording(
            file, sinceKey.isEmpty() ? MonotonicClock.nowS() : sinceKey.get(0).arrivedS());
    sinceKey.forEach(started::offer);
    recording = started;
    return started;
  }

  synchronized void accept(AVStream stream, AVPacket packet) {
    AVCodecParameters codec = stream.codecpar();
    recordable = codec.codec_id() == AV_CODEC_ID_H264 || codec.codec_id() == AV_CODEC_ID_HEVC;
    if (!recordable || packet.size() == 0) {
      return;
    }
    byte[] bytes = new byte[packet.size()];
    packet.data().get(bytes);
    byte[] declared = new byte[codec.extradata_size()];
    if (declared.length > 0) {
      codec.extradata().get(declared);
    } else if (codec.codec_id() == AV_CODEC_ID_H264) {
      rememberSetup(bytes);
    }
    LongToDoubleFunction seconds =
        ticks -> ticks == AV_NOPTS_VALUE ? Double.NaN : ticks * av_q2d(stream.time_base());
    EncodedFrame frame =
        new EncodedFrame(
            codec.codec_id(),
            declared.length > 0 ? declared : inBandSetup,
            bytes,
            (packet.flags() & AV_PKT_FLAG_KEY) != 0,
            seconds.applyAsDouble(packet.dts()),
            seconds.applyAsDouble(packet.pts()),
            MonotonicClock.nowS());
    if (frame.key() || keptBytes > MAX_KEPT_BYTES) {
      sinceKey.clear();
      keptBytes = 0;
    }
    sinceKey.add(frame);
    keptBytes += bytes.length;
    if (recording != null) {
      recording.offer(frame);
    }
  }

  /** Some senders repeat H.264's parameter sets only every few seconds, not with each key frame. */
  private void rememberSetup(byte[] bytes) {
    int from = -1;
    for (int at = 0; at + 3 < Math.min(bytes.length, MAX_SETUP_BYTES); at++) {
      if (bytes[at] == 0 && bytes[at + 1] == 0 && bytes[at + 2] == 1) {
        int type = bytes[at + 3] & 0x1F;
        boolean parameterSet = type == 7 || type == 8;
        if (from >= 0 && !parameterSet) {
          inBandSetup = Arrays.copyOfRange(bytes, from, at);
          return;
        }
        from = from < 0 && type == 7 ? at : from;
      }
    }
  }
}
