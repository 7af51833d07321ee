package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT;
import static org.bytedeco.opencv.global.opencv_core.copyMakeBorder;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_NEAREST_EXACT;
import static org.bytedeco.opencv.global.opencv_imgproc.resize;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Resizing, cropping and encoding. */
public final class Pictures {
  private Pictures() {}

  public static Picture resized(Picture picture, Size size) {
    if (picture.size().equals(size)) {
      return picture;
    }
    try (PointerScope scope = new PointerScope()) {
      Mat result = new Mat();
      resize(
          Mats.of(picture),
          result,
          Mats.size(size.width(), size.height()),
          0,
          0,
          size.pixels() < picture.size().pixels() ? INTER_AREA : INTER_LINEAR);
      return Mats.toPicture(result);
    }
  }

  public static Mask resized(Mask mask, Size size) {
    if (mask.size().equals(size)) {
      return mask;
    }
    try (PointerScope scope = new PointerScope()) {
      Mat result = new Mat();
      resize(
          Mats.of(mask), result, Mats.size(size.width(), size.height()), 0, 0, INTER_NEAREST_EXACT);
      return Mats.toMask(result);
    }
  }

  /**
   * A window on the picture. Where it overhangs the right or bottom edge, the picture is mirrored.
   */
  public static Picture window(Picture picture, int left, int top, Size size) {
    Size inside =
        new Size(
            Math.min(size.width(), picture.size().width() - left),
            Math.min(size.height(), picture.size().height() - top));
    byte[] bgr = new byte[3 * inside.pixels()];
    for (int row = 0; row < inside.height(); row++) {
      System.arraycopy(
          picture.bgr(),
          3 * ((top + row) * picture.size().width() + left),
          bgr,
          3 * row * inside.width(),
          3 * inside.width());
    }
    try (PointerScope scope = new PointerScope()) {
      Mat padded = new Mat();
      copyMakeBorder(
          Mats.of(new Picture(inside, bgr)),
          padded,
          0,
          size.height() - inside.height(),
          0,
          size.width() - inside.width(),
          BORDER_REFLECT);
      return Mats.toPicture(padded);
    }
  }

  public static byte[] jpeg(Picture picture) {
    try (PointerScope scope = new PointerScope()) {
      return encoded(".jpg", Mats.of(picture));
    }
  }

  public static byte[] png(Picture picture) {
    try (PointerScope scope = new PointerScope()) {
      return encoded(".png", Mats.of(picture));
    }
  }

  public static byte[] png(Mask mask) {
    try (PointerScope scope = new PointerScope()) {
      return encoded(".png", Mats.of(mask));
    }
  }

  private static byte[] encoded(String extension, Mat mat) {
    BytePointer buffer = new BytePointer();
    if (!imencode(extension, mat, buffer)) {
      throw new IllegalStateException("OpenCV could not encode " + extension);
    }
    byte[] bytes = new byte[(int) buffer.limit()];
    buffer.get(bytes);
    return bytes;
  }
}
