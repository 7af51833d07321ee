package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.BORDER_CONSTANT;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC1;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC3;
import static org.bytedeco.opencv.global.opencv_core.setNumThreads;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_BGR2GRAY;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_RECT;
import static org.bytedeco.opencv.global.opencv_imgproc.WARP_INVERSE_MAP;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;
import static org.bytedeco.opencv.global.opencv_imgproc.dilate;
import static org.bytedeco.opencv.global.opencv_imgproc.getStructuringElement;
import static org.bytedeco.opencv.global.opencv_imgproc.warpPerspective;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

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

  public static Mat of(Homography map) {
    Mat mat = new Mat(3, 3, CV_64F);
    mat.<DoubleBuffer>createBuffer().put(map.values());
    return mat;
  }

  public static Mat grey(Picture picture) {
    Mat grey = new Mat();
    cvtColor(of(picture), grey, COLOR_BGR2GRAY);
    return grey;
  }

  /** A picture of the given size whose pixels come from where {@code toSource} takes them. */
  public static Mat pulled(Mat source, Homography toSource, Size size, double outside) {
    Mat result = new Mat();
    warpPerspective(
        source,
        result,
        of(toSource),
        size(size.width(), size.height()),
        INTER_LINEAR | WARP_INVERSE_MAP,
        BORDER_CONSTANT,
        Scalar.all(outside));
    return result;
  }

  /** Spreads the highest values by a number of pixels each way. */
  public static Mat grown(Mat mat, int reachPx) {
    Mat result = new Mat();
    dilate(mat, result, getStructuringElement(MORPH_RECT, size(2 * reachPx + 1, 2 * reachPx + 1)));
    return result;
  }

  public static float[] floats(Mat mat) {
    float[] values = new float[(int) mat.total() * mat.channels()];
    if (values.length > 0) {
      mat.<FloatBuffer>createBuffer().get(values);
    }
    return values;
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
