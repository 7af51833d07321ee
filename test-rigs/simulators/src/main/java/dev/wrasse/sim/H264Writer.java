package dev.wrasse.sim;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.bytedeco.javacv.FFmpegFrameRecorder;
import org.bytedeco.javacv.Frame;

/** Encodes pictures as H.264, to RTP as BlueOS sends it or to a file. */
public final class H264Writer implements AutoCloseable {
  private final FFmpegFrameRecorder recorder;
  private final Frame frame;

  private H264Writer(String url, String format, Size size, double fps, int bitsPerS)
      throws IOException {
    av_log_set_level(AV_LOG_QUIET);
    recorder = new FFmpegFrameRecorder(url, size.width(), size.height(), 0);
    recorder.setFormat(format);
    recorder.setVideoCodecName("libopenh264");
    recorder.setVideoOption("threads", "1");
    recorder.setFrameRate(fps);
    recorder.setGopSize((int) fps);
    recorder.setVideoBitrate(bitsPerS);
    recorder.setInterleaved(false);
    recorder.start();
    frame = new Frame(size.width(), size.height(), Frame.DEPTH_UBYTE, 3, 3 * size.width());
  }

  public static H264Writer toRtp(int port, Size size, double fps) throws IOException {
    return new H264Writer(
        Loopback.address("rtp", port) + "?localaddr=127.0.0.1",
        "rtp",
        size,
        fps,
        (int) (size.pixels() * fps * 0.8));
  }

  /** As MPEG-TS if the name ends in .ts, and otherwise as MP4. */
  public static H264Writer toFile(Path file, Size size, double fps, int bitsPerS)
      throws IOException {
    return new H264Writer(
        file.toString(), file.toString().endsWith(".ts") ? "mpegts" : "mp4", size, fps, bitsPerS);
  }

  public void write(Picture picture) throws IOException {
    ((ByteBuffer) frame.image[0]).put(0, picture.bgr());
    recorder.record(frame);
  }

  @Override
  public void close() throws IOException {
    recorder.close();
    frame.close();
  }
}
