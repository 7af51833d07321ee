package dev.wrasse.training.data;

import static org.bytedeco.opencv.global.opencv_core.addWeighted;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_QUALITY;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.scenes.Dice;
import dev.wrasse.vision.Mats;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * What real cameras and codecs do to a picture. One draw serves all frames of a clip.
 *
 * @param defocusPx the blur's deviation, or 0
 * @param sharpening the strength of unsharp masking, or 0
 * @param jpegQuality from 1 to 100, or 0 for no compression
 */
record CameraFaults(
    float defocusPx, float sharpening, float contrast, float brightness, int jpegQuality) {
  static CameraFaults draw(Dice dice) {
    float contrast = dice.scale(0.65, 1.5);
    return new CameraFaults(
        dice.chance(0.75) ? (dice.chance(0.2) ? dice.between(1, 2.4) : dice.between(0.35, 1)) : 0,
        dice.sometimes(0.25, 1.2),
        contrast,
        120 * (1 - contrast) + dice.around(15),
        dice.chance(0.6) ? dice.count(30, 95) : 0);
  }

  Picture apply(Picture picture) {
    try (PointerScope scope = new PointerScope()) {
      Mat mat = Mats.of(picture);
      if (defocusPx > 0) {
        GaussianBlur(mat, mat, Mats.size(0, 0), defocusPx);
      }
      if (sharpening > 0) {
        Mat soft = new Mat();
        GaussianBlur(mat, soft, Mats.size(0, 0), 1.5);
        addWeighted(mat, 1 + sharpening, soft, -sharpening, 0, mat);
      }
      mat.convertTo(mat, -1, contrast, brightness);
      if (jpegQuality == 0) {
        return Mats.toPicture(mat);
      }
      BytePointer jpeg = new BytePointer();
      imencode(".jpg", mat, jpeg, new IntPointer(new int[] {IMWRITE_JPEG_QUALITY, jpegQuality}));
      return Mats.toPicture(imdecode(new Mat(jpeg), IMREAD_COLOR));
    }
  }
}
