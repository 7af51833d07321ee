package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_calib3d.undistort;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.copyMakeBorder;
import static org.bytedeco.opencv.global.opencv_core.countNonZero;
import static org.bytedeco.opencv.global.opencv_core.flip;
import static org.bytedeco.opencv.global.opencv_core.notEquals;
import static org.bytedeco.opencv.global.opencv_core.split;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_ANYDEPTH;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_QUALITY;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_NEAREST_EXACT;
import static org.bytedeco.opencv.global.opencv_imgproc.resize;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.util.Optional;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;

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

  /** The picture that the lens's ideal pinhole would have taken. */
  public static Picture undistorted(Picture picture, Lens lens) {
    if (lens.equals(Lens.ideal(lens.pinhole()))) {
      return picture;
    }
    Size size = picture.size();
    double scale = (double) size.width() / lens.pinhole().size().width();
    double focalPx = scale * lens.pinhole().focalPx();
    Homography ideal =
        new Homography(
            focalPx, 0, (size.width() - 1) / 2.0, 0, focalPx, (size.height() - 1) / 2.0, 0, 0, 1);
    Homography real =
        ideal.then(
            new Homography(
                1, 0, scale * lens.axisRightPx(), 0, 1, scale * lens.axisDownPx(), 0, 0, 1));
    try (PointerScope scope = new PointerScope()) {
      Mat result = new Mat();
      Mat terms = new Mat(lens.distortion().stream().mapToDouble(term -> term).toArray());
      undistort(Mats.of(picture), result, Mats.of(real), terms, Mats.of(ideal));
      return Mats.toPicture(result);
    }
  }

  /** No wider than {@code maxWidthPx}, in the same shape. */
  public static Picture shrunk(Picture picture, int maxWidthPx) {
    return resized(
        picture, picture.size().scaled(Math.min(1, (double) maxWidthPx / picture.size().width())));
  }

  /** A grey picture's own values, whatever its depth, capped at 255. Empty if it has any colour. */
  public static Optional<Mask> decodeMask(byte[] file) {
    try (PointerScope scope = new PointerScope()) {
      Mat stored = imdecode(new Mat(file), IMREAD_ANYDEPTH | IMREAD_COLOR);
      if (stored.empty()) {
        return Optional.empty();
      }
      stored.convertTo(stored, CV_8U);
      MatVector planes = new MatVector();
      split(stored, planes);
      boolean grey =
          Stream.of(1, 2)
              .allMatch(
                  plane -> countNonZero(notEquals(planes.get(0), planes.get(plane)).asMat()) == 0);
      return grey ? Optional.of(Mats.toMask(planes.get(0))) : Optional.empty();
    }
  }

  static Picture upsideDown(Picture picture) {
    try (PointerScope scope = new PointerScope()) {
      Mat turned = new Mat();
      flip(Mats.of(picture), turned, -1);
      return Mats.toPicture(turned);
    }
  }

  public static byte[] jpeg(Picture picture) {
    return jpeg(picture, 90);
  }

  /** {@code quality} runs from 1 to 100. */
  public static byte[] jpeg(Picture picture, int quality) {
    try (PointerScope scope = new PointerScope()) {
      return encoded(".jpg", Mats.of(picture), IMWRITE_JPEG_QUALITY, quality);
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

  private static byte[] encoded(String extension, Mat mat, int... options) {
    BytePointer buffer = new BytePointer();
    if (!imencode(
        extension, mat, buffer, options.length == 0 ? new IntPointer() : new IntPointer(options))) {
      throw new IllegalStateException("OpenCV could not encode " + extension);
    }
    byte[] bytes = new byte[(int) buffer.limit()];
    buffer.get(bytes);
    return bytes;
  }
}
