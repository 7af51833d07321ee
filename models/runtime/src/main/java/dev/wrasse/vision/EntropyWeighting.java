package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.subtract;
import static org.bytedeco.opencv.global.opencv_core.transform;
import static org.bytedeco.opencv.global.opencv_imgproc.THRESH_TOZERO;
import static org.bytedeco.opencv.global.opencv_imgproc.blur;
import static org.bytedeco.opencv.global.opencv_imgproc.threshold;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/**
 * The turbine paper's image-entropy weight (Eq. 4 to 8): the more a neighbouring frame differs from
 * the key frame, the less its features count. Identical frames get 0.5.
 *
 * @param tau smoothed differences under this share of full scale are noise, and become zero
 * @param passes how many times to smooth and threshold
 */
public record EntropyWeighting(double tau, int passes) {
  /** The paper prints tau = 0.55, which gives 0.5 at every speed; see docs/methods.md. */
  public static final EntropyWeighting DEFAULT = new EntropyWeighting(0.055, 4);

  private static final int KERNEL_PX = 7;

  public float weight(Picture key, Picture neighbour) {
    int[] counts = denoisedDifference(key, neighbour).histogram();
    double entropyBits = 0;
    for (int count : counts) {
      double share = (double) count / key.size().pixels();
      entropyBits -= count == 0 ? 0 : share * Math.log(share) / Math.log(2);
    }
    return (float) (1 - 1 / (1 + Math.exp(-entropyBits)));
  }

  private Mask denoisedDifference(Picture key, Picture neighbour) {
    try (PointerScope scope = new PointerScope()) {
      Mat brighter = new Mat();
      // Subtraction of bytes saturates at zero, which is Eq. 4's ReLU.
      subtract(Mats.of(key), Mats.of(neighbour), brighter);
      Mat difference = new Mat();
      transform(brighter, difference, new Mat(1, 3, CV_32F, new Scalar(1.0 / 3)));
      Mat smoothed = new Mat();
      for (int pass = 0; pass < passes; pass++) {
        blur(difference, smoothed, Mats.size(KERNEL_PX, KERNEL_PX));
        threshold(smoothed, difference, 255 * tau, 0, THRESH_TOZERO);
      }
      return Mats.toMask(difference);
    }
  }
}
