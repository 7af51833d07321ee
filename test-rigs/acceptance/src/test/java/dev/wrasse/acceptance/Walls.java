package dev.wrasse.acceptance;

import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.dam.Crack;
import dev.wrasse.scenes.dam.Stroke;
import dev.wrasse.vision.Mats;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Cameras round a wall, and pictures of generated walls and of photographs hung as walls. */
final class Walls {
  static final Face FACE = new Face(new Vector3D(0, 0, 8), 0, 90);

  private Walls() {}

  static OnnxModel model() {
    return new OnnxModel(Task.CRACK, Task.CRACK.modelFile("edge"));
  }

  /** Looking at the face's origin. */
  static Pose at(double azimuthDeg, double rangeM) {
    Vector3D eyeM =
        FACE.toWorld(new Vector3D(Math.toRadians(azimuthDeg), 0).scalarMultiply(rangeM));
    return Pose.level(eyeM, FACE.originM().subtract(eyeM).getAlpha());
  }

  static Homography between(Pinhole camera, Pose first, Pose other) {
    return Homography.ofFace(FACE, 0, camera, first)
        .inverse()
        .then(Homography.ofFace(FACE, 0, camera, other));
  }

  static Picture blurred(Picture picture, double deviationPx) {
    try (PointerScope scope = new PointerScope()) {
      Mat mat = Mats.of(picture);
      GaussianBlur(mat, mat, Mats.size(0, 0), deviationPx);
      return Mats.toPicture(mat);
    }
  }

  static Picture pulled(Picture picture, Homography toSource, Size size) {
    try (PointerScope scope = new PointerScope()) {
      return Mats.toPicture(Mats.pulled(Mats.of(picture), toSource, size, 110));
    }
  }

  /** A crack through the origin with no branches, whose width swells and pinches by a fifth. */
  static Crack plainCrack(Dice dice, float lengthM, float widthM, float grainM) {
    List<Stroke.Knot> path =
        Crack.through(dice, 0, 0, dice.angleRad(), lengthM, widthM, grainM)
            .branches()
            .get(0)
            .knots();
    double phase = dice.angleRad();
    List<Stroke.Knot> knots =
        IntStream.range(0, path.size())
            .mapToObj(
                i ->
                    new Stroke.Knot(
                        path.get(i).uM(),
                        path.get(i).vM(),
                        (float)
                            (widthM * (1 + 0.2 * Math.sin(phase + 6 * Math.PI * i / path.size())))))
            .toList();
    return new Crack(
        List.of(new Stroke(knots)),
        dice.between(0.45, 0.95),
        dice.between(0.05, 0.3),
        dice.between(0.03, 0.15));
  }

  /**
   * The mean distance between two maps, over the part of the first picture that the second shows.
   */
  static double meanErrorPx(Homography found, Homography truth, Size first, Size second) {
    Mask frame = new Mask(second, new byte[second.pixels()]);
    return IntStream.range(0, 400)
        .mapToObj(
            i ->
                new Point2(
                    i % 20 * (first.width() - 1) / 19.0,
                    Math.floorDiv(i, 20) * (first.height() - 1) / 19.0))
        .filter(point -> truth.areaGain(point) > 0 && frame.nearest(truth.apply(point), 1) == 0)
        .mapToDouble(point -> found.apply(point).distance(truth.apply(point)))
        .average()
        .orElseThrow();
  }
}
