package dev.wrasse.vision.fusion;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.abs;
import static org.bytedeco.opencv.global.opencv_core.divide;
import static org.bytedeco.opencv.global.opencv_core.mean;
import static org.bytedeco.opencv.global.opencv_core.subtract;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.blur;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.Mats;
import dev.wrasse.vision.Pictures;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * A view in grey at the size that registration works at.
 *
 * @param hidden non-zero where the wall is not seen
 * @param cracks non-zero on cracks
 */
record Sheet(Mask grey, Mask hidden, Mask cracks) {
  static Sheet of(WallView view, Size size) {
    try (PointerScope scope = new PointerScope()) {
      return new Sheet(
          Mats.toMask(Mats.grey(Pictures.resized(view.picture(), size))),
          Pictures.resized(view.hidden(), size),
          Pictures.resized(
              Mats.toMask(Mats.where(view.segmentation().classes(), CrackClass.CRACK)), size));
    }
  }

  Size size() {
    return grey.size();
  }

  /** This sheet as seen in another frame, whose pixels {@code toThis} takes here. */
  Sheet pulled(Homography toThis, Size size) {
    if (toThis.equals(Homography.IDENTITY)) {
      return this;
    }
    try (PointerScope scope = new PointerScope()) {
      Mat source = Mats.of(grey);
      return new Sheet(
          Mats.toMask(Mats.pulled(source, toThis, size, mean(source).get(0))),
          Mats.toMask(Mats.pulled(Mats.of(hidden), toThis, size, 255)),
          Mats.toMask(Mats.pulled(Mats.of(cracks), toThis, size, 0)));
    }
  }

  /**
   * Fine detail at an even contrast round 128, free of the lamp's falloff and of whatever hides the
   * wall.
   */
  Mask detail() {
    try (PointerScope scope = new PointerScope()) {
      Mat levels = new Mat();
      Mats.of(grey).convertTo(levels, CV_32F);
      GaussianBlur(levels, levels, Mats.size(5, 5), 1);
      Mat local = new Mat();
      blur(levels, local, Mats.size(13, 13));
      subtract(levels, local, levels);
      levels.setTo(new Mat(new float[] {0}), Mats.grown(Mats.of(hidden), 2));
      blur(abs(levels).asMat(), local, Mats.size(21, 21));
      local.convertTo(local, CV_32F, 1, 1.5);
      divide(levels, local, levels);
      levels.convertTo(levels, CV_8U, 40, 128);
      return Mats.toMask(levels);
    }
  }
}
