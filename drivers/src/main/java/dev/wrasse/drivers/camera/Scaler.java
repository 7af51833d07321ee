package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGR24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.swscale.SWS_AREA;
import static org.bytedeco.ffmpeg.global.swscale.sws_alloc_context;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale_frame;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;

/** Scales decoded frames to one size and converts them to BGR, in a single pass. */
final class Scaler implements AutoCloseable {
  private final Size size;
  private final SwsContext context = sws_alloc_context();
  private final AVFrame scaled = av_frame_alloc();

  Scaler(Size size) {
    this.size = size;
    context.flags(SWS_AREA);
    scaled.width(size.width()).height(size.height()).format(AV_PIX_FMT_BGR24);
  }

  Size size() {
    return size;
  }

  Picture scale(AVFrame frame) throws IOException {
    // Analysis wants whole frames, and swscale refuses to mix interlaced and progressive ones.
    frame.flags(frame.flags() & ~AVFrame.AV_FRAME_FLAG_INTERLACED);
    scaled.color_primaries(frame.color_primaries()).color_trc(frame.color_trc());
    Ffmpeg.check(sws_scale_frame(context, scaled, frame));
    int rowBytes = 3 * size.width();
    int stride = scaled.linesize(0);
    ByteBuffer rows = scaled.data(0).capacity((long) stride * size.height()).asBuffer();
    byte[] bgr = new byte[rowBytes * size.height()];
    for (int row = 0; row < size.height(); row++) {
      rows.get(row * stride, bgr, row * rowBytes, rowBytes);
    }
    return new Picture(size, bgr);
  }

  @Override
  public void close() {
    av_frame_free(scaled);
    sws_freeContext(context);
  }
}
