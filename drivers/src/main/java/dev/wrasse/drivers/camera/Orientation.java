package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.javacpp.IntPointer;

/** The quarter turns and flips that a player applies before it shows a stored picture. */
record Orientation(boolean transposed, boolean flippedAcross, boolean flippedDown) {
  private static final Orientation UPRIGHT = new Orientation(false, false, false);

  /** From the frame's display matrix, which FFmpeg also fills from a photograph's EXIF. */
  static Orientation of(AVFrame frame) {
    AVFrameSideData side = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (side == null) {
      return UPRIGHT;
    }
    // Stored (x, y) is shown at (m0 x + m3 y, m1 x + m4 y).
    IntPointer m = new IntPointer(side.data());
    return Math.abs(m.get(1)) > Math.abs(m.get(0))
        ? new Orientation(true, m.get(3) < 0, m.get(1) < 0)
        : new Orientation(false, m.get(0) < 0, m.get(4) < 0);
  }

  /** Takes a stored size to the shown one, and back. */
  Size turn(Size size) {
    return transposed ? new Size(/* width= */ size.height(), /* height= */ size.width()) : size;
  }

  Picture apply(Picture stored) {
    if (equals(UPRIGHT)) {
      return stored;
    }
    Size shown = turn(stored.size());
    byte[] bgr = new byte[stored.bgr().length];
    for (int y = 0; y < shown.height(); y++) {
      int down = flippedDown ? shown.height() - 1 - y : y;
      for (int x = 0; x < shown.width(); x++) {
        int across = flippedAcross ? shown.width() - 1 - x : x;
        int from = transposed ? across * shown.height() + down : down * shown.width() + across;
        System.arraycopy(stored.bgr(), 3 * from, bgr, 3 * (y * shown.width() + x), 3);
      }
    }
    return new Picture(shown, bgr);
  }
}
