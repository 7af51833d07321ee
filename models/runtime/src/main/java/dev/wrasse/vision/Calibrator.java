package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_calib3d.CALIB_CB_NORMALIZE_IMAGE;
import static org.bytedeco.opencv.global.opencv_calib3d.CALIB_FIX_ASPECT_RATIO;
import static org.bytedeco.opencv.global.opencv_calib3d.CALIB_FIX_K3;
import static org.bytedeco.opencv.global.opencv_calib3d.calibrateCameraExtended;
import static org.bytedeco.opencv.global.opencv_calib3d.findChessboardCornersSB;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_core.Point2f;
import org.bytedeco.opencv.opencv_core.Point2fVector;
import org.bytedeco.opencv.opencv_core.Point2fVectorVector;
import org.bytedeco.opencv.opencv_core.Point3f;
import org.bytedeco.opencv.opencv_core.Point3fVector;
import org.bytedeco.opencv.opencv_core.Point3fVectorVector;
import org.bytedeco.opencv.opencv_core.TermCriteria;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.RotationConvention;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * Works out a lens from pictures of a checkerboard, taken in water through the camera's own dome.
 */
public final class Calibrator {
  public static final int MIN_VIEWS = 8;

  /** More views than this add time and no accuracy. */
  private static final int MAX_VIEWS = 40;

  /** A board must have moved by this share of the picture to count as a new view. */
  private static final double MIN_MOVE = 0.02;

  private static final double MAX_ERROR_PX = 2;
  private static final double MAX_FOCAL_UNCERTAINTY = 0.015;

  /** Without this much tilt between views, focal length and distance can't be told apart. */
  private static final double MIN_TILT_SPREAD_DEG = 15;

  private final int columns;
  private final int rows;
  private final List<float[]> views = new ArrayList<>();
  private @Nullable Size size;

  /** A lens, and the root-mean-square distance between the corners found and those it predicts. */
  public record Result(Lens lens, double errorPx, int views) {}

  /** The counts are of inner corners, one fewer than the squares each way. */
  public Calibrator(int columns, int rows) {
    BadInputException.requireInRange(
        "the board's inner corners each way", Math.min(columns, rows), 3, 50);
    BadInputException.requireInRange(
        "the board's inner corners each way", Math.max(columns, rows), 3, 50);
    this.columns = columns;
    this.rows = rows;
  }

  /** Returns whether the picture shows the whole board in a new place. */
  public boolean add(Picture picture) {
    if (size != null && !size.equals(picture.size())) {
      throw new BadInputException(
          "the pictures differ in size: " + size + " and " + picture.size());
    }
    size = picture.size();
    try (PointerScope scope = new PointerScope()) {
      Mat corners = new Mat();
      if (!findChessboardCornersSB(
          Mats.of(picture), Mats.size(columns, rows), corners, CALIB_CB_NORMALIZE_IMAGE)) {
        return false;
      }
      float[] found = new float[2 * columns * rows];
      corners.<FloatBuffer>createBuffer().get(found);
      double movePx = MIN_MOVE * picture.size().width();
      return views.stream()
              .allMatch(
                  seen ->
                      IntStream.range(0, found.length)
                          .anyMatch(i -> Math.abs(found[i] - seen[i]) > movePx))
          && views.add(found);
    }
  }

  public Result solve() {
    if (size == null || views.size() < MIN_VIEWS) {
      throw new BadInputException(
          "a "
              + columns
              + "x"
              + rows
              + " board was found in "
              + views.size()
              + " distinct views, and "
              + MIN_VIEWS
              + " are needed; count inner corners, not squares");
    }
    int used = Math.min(MAX_VIEWS, views.size());
    try (PointerScope scope = new PointerScope()) {
      Point3fVectorVector boards = new Point3fVectorVector();
      Point2fVectorVector sightings = new Point2fVectorVector();
      for (int view = 0; view < used; view++) {
        float[] found = views.get(view * views.size() / used);
        boards.push_back(
            new Point3fVector(
                IntStream.range(0, columns * rows)
                    .mapToObj(i -> new Point3f(i % columns, Math.floorDiv(i, columns), 0))
                    .toArray(Point3f[]::new)));
        sightings.push_back(
            new Point2fVector(
                IntStream.range(0, columns * rows)
                    .mapToObj(i -> new Point2f(found[2 * i], found[2 * i + 1]))
                    .toArray(Point2f[]::new)));
      }
      Mat matrix = Mat.eye(3, 3, CV_64F).asMat();
      Mat distortion = new Mat();
      Mat deviations = new Mat();
      MatVector turns = new MatVector();
      // k3 is left out: with a board that never reaches the corners, it bends them wildly.
      double errorPx =
          calibrateCameraExtended(
              boards,
              sightings,
              Mats.size(size.width(), size.height()),
              matrix,
              distortion,
              turns,
              new MatVector(),
              deviations,
              new Mat(),
              new Mat(),
              CALIB_FIX_ASPECT_RATIO | CALIB_FIX_K3,
              new TermCriteria(TermCriteria.COUNT | TermCriteria.EPS, 100, 1e-9));
      DoubleBuffer k = matrix.createBuffer();
      requireSound(errorPx, deviations.<DoubleBuffer>createBuffer().get(1) / k.get(0), turns);
      DoubleBuffer terms = distortion.createBuffer();
      // OpenCV puts pixel centres on whole numbers.
      return new Result(
          new Lens(
              new Pinhole(size, k.get(0)),
              k.get(2) + 0.5 - size.width() / 2.0,
              k.get(5) + 0.5 - size.height() / 2.0,
              IntStream.range(0, 5).mapToObj(terms::get).toList()),
          errorPx,
          used);
    }
  }

  private static void requireSound(double errorPx, double focalUncertainty, MatVector turns) {
    if (!(errorPx <= MAX_ERROR_PX)) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the corners fit only to %.1f px; use a flat, rigid board and hold it still",
              errorPx));
    }
    List<Vector3D> normals = Arrays.stream(turns.get()).map(Calibrator::boardNormal).toList();
    double leastAgreement =
        normals.stream()
            .flatMapToDouble(a -> normals.stream().mapToDouble(b -> Math.abs(a.dotProduct(b))))
            .min()
            .orElseThrow();
    if (leastAgreement > Math.cos(Math.toRadians(MIN_TILT_SPREAD_DEG))
        || !(focalUncertainty <= MAX_FOCAL_UNCERTAINTY)) {
      throw new BadInputException(
          "these views don't fix the focal length; tilt the board 20 to 40 degrees in several directions");
    }
  }

  private static Vector3D boardNormal(Mat rotationVector) {
    DoubleBuffer turn = rotationVector.createBuffer();
    Vector3D axis = new Vector3D(turn.get(0), turn.get(1), turn.get(2) + 1e-12);
    return new Rotation(axis, axis.getNorm(), RotationConvention.VECTOR_OPERATOR)
        .applyTo(Vector3D.PLUS_K);
  }
}
