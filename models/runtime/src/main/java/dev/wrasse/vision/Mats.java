package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.CV_8UC1;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC3;
import static org.bytedeco.opencv.global.opencv_core.setNumThreads;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import org.bytedeco.opencv.opencv_core.Mat;

/** Copies between Wrasse's pictures and OpenCV's. Callers free the Mats with a PointerScope. */
public final class Mats {
  static {
    // The pictures are small and the other cores are busy with the network.
    setNumThreads(1);
  }

  private Mats() {}

  public static Mat of(Picture picture) {
    return filled(picture.size(), CV_8UC3, picture.bgr());
  }

  public static Mat of(Mask mask) {
    return filled(mask.size(), CV_8UC1, mask.values());
  }

  /** 255 where the mask holds a class, and 0 elsewhere. */
  public static Mat where(Mask mask, byte classId) {
    return org.bytedeco.opencv.global.opencv_core.equals(of(mask), classId).asMat();
  }

  private static Mat filled(Size size, int type, byte[] bytes) {
    Mat mat = new Mat(size.height(), size.width(), type);
    mat.data().put(bytes);
    return mat;
  }

  public static Picture toPicture(Mat mat) {
    return new Picture(new Size(mat.cols(), mat.rows()), bytes(mat));
  }

  public static Mask toMask(Mat mat) {
    return new Mask(new Size(mat.cols(), mat.rows()), bytes(mat));
  }

  private static byte[] bytes(Mat mat) {
    byte[] bytes = new byte[mat.rows() * mat.cols() * mat.channels()];
    (mat.isContinuous() ? mat : mat.clone()).data().get(bytes);
    return bytes;
  }

  public static org.bytedeco.opencv.opencv_core.Size size(int width, int height) {
    return new org.bytedeco.opencv.opencv_core.Size(width, height);
  }
}
