package dev.wrasse.drivers.camera;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;

import java.io.IOException;

/** FFmpeg's process-wide set-up and its error codes. */
final class Ffmpeg {
  private Ffmpeg() {}

  /** Failures reach users as exceptions; FFmpeg's own lines would only repeat them. */
  static void silence() {
    av_log_set_level(AV_LOG_QUIET);
  }

  static int check(int status) throws IOException {
    if (status < 0) {
      byte[] text = new byte[128];
      av_strerror(status, text, text.length);
      throw new IOException(new String(text, UTF_8).trim());
    }
    return status;
  }
}
