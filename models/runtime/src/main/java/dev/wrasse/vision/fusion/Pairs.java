package dev.wrasse.vision.fusion;

import static org.bytedeco.opencv.global.opencv_calib3d.RANSAC;
import static org.bytedeco.opencv.global.opencv_calib3d.findHomography;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC2;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Scatter;
import dev.wrasse.vision.Mats;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Fits a homography to pairs of points, many of which may be wrong. */
final class Pairs {
  static final int MIN_AGREEING = 8;

  record Pair(Point2 from, Point2 to) {}

  /** A homography, and the first point of each pair that agrees with it. */
  record Fit(Homography map, List<Point2> agreeing) {
    /** The points' deviation across their narrowest direction. Points on a line fix nothing. */
    double spreadPx() {
      return Scatter.of(agreeing).minorDeviation();
    }
  }

  private Pairs() {}

  static Optional<Fit> fit(List<Pair> pairs, double tolerancePx) {
    if (pairs.size() < MIN_AGREEING) {
      return Optional.empty();
    }
    try (PointerScope scope = new PointerScope()) {
      Mat agrees = new Mat();
      Mat found =
          findHomography(
              asMat(pairs.stream().map(Pair::from).toList()),
              asMat(pairs.stream().map(Pair::to).toList()),
              RANSAC,
              tolerancePx,
              agrees,
              2000,
              0.995);
      if (found.empty()) {
        return Optional.empty();
      }
      double[] values = new double[9];
      found.<DoubleBuffer>createBuffer().get(values);
      byte[] flags = Mats.toMask(agrees).values();
      List<Point2> agreeing =
          IntStream.range(0, flags.length)
              .filter(i -> flags[i] != 0)
              .mapToObj(i -> pairs.get(i).from)
              .toList();
      return agreeing.size() < MIN_AGREEING
          ? Optional.empty()
          : Optional.of(new Fit(new Homography(values), agreeing));
    }
  }

  static Mat asMat(List<Point2> points) {
    Mat mat = new Mat(points.size(), 1, CV_32FC2);
    FloatBuffer values = mat.createBuffer();
    points.forEach(point -> values.put((float) point.x()).put((float) point.y()));
    return mat;
  }

  static List<Point2> pointsOf(Mat mat) {
    float[] values = Mats.floats(mat);
    return IntStream.range(0, values.length / 2)
        .mapToObj(i -> new Point2(values[2 * i], values[2 * i + 1]))
        .toList();
  }
}
