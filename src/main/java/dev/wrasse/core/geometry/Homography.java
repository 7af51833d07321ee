package dev.wrasse.core.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * A projective map between planes. Where a plane is a picture, pixel centres lie on whole numbers.
 */
public final class Homography {
  public static final Homography IDENTITY = scaling(1, 1);

  private final double[] m;

  /** Nine values, row by row. */
  public Homography(double... values) {
    m = values.clone();
  }

  /** From a picture to the same picture resized. */
  public static Homography scaling(double across, double down) {
    return new Homography(across, 0, (across - 1) / 2, 0, down, (down - 1) / 2, 0, 0, 1);
  }

  /**
   * From metres along and down a plane {@code standOffM} in front of the face, to a camera's
   * pixels.
   */
  public static Homography ofFace(Face face, double standOffM, Pinhole camera, Pose pose) {
    Rotation attitude = pose.attitude();
    List<Vector3D> columns =
        List.of(
            face.along(),
            face.downSlope(),
            face.originM().add(standOffM, face.normal()).subtract(pose.positionM()));
    double[] m = new double[9];
    for (int column = 0; column < 3; column++) {
      Vector3D ray = attitude.applyInverseTo(columns.get(column));
      m[column] = camera.focalPx() * ray.getY() + (camera.size().width() - 1) / 2.0 * ray.getX();
      m[3 + column] =
          camera.focalPx() * ray.getZ() + (camera.size().height() - 1) / 2.0 * ray.getX();
      m[6 + column] = ray.getX();
    }
    return new Homography(m);
  }

  public Point2 apply(Point2 point) {
    double depth = depthOf(point);
    return new Point2(
        (m[0] * point.x() + m[1] * point.y() + m[2]) / depth,
        (m[3] * point.x() + m[4] * point.y() + m[5]) / depth);
  }

  /** For a map {@link #ofFace}, how far the point lies ahead of the camera. */
  public double depthOf(Point2 point) {
    return m[6] * point.x() + m[7] * point.y() + m[8];
  }

  /** This map, then another. */
  public Homography then(Homography next) {
    double[] product = new double[9];
    Arrays.setAll(
        product,
        i ->
            next.m[i - i % 3] * m[i % 3]
                + next.m[i - i % 3 + 1] * m[3 + i % 3]
                + next.m[i - i % 3 + 2] * m[6 + i % 3]);
    return new Homography(product);
  }

  public Homography inverse() {
    double determinant = determinant();
    double[] inverse = new double[9];
    Arrays.setAll(inverse, i -> cofactor(i % 3, i / 3) / determinant);
    return new Homography(inverse);
  }

  private double cofactor(int row, int column) {
    int below = (row + 1) % 3 * 3;
    int bottom = (row + 2) % 3 * 3;
    return m[below + (column + 1) % 3] * m[bottom + (column + 2) % 3]
        - m[below + (column + 2) % 3] * m[bottom + (column + 1) % 3];
  }

  private double determinant() {
    return m[0] * cofactor(0, 0) + m[1] * cofactor(0, 1) + m[2] * cofactor(0, 2);
  }

  /** How many times larger a small patch here becomes; negative if it is mirrored. */
  public double areaGain(Point2 point) {
    return determinant() / Math.pow(depthOf(point), 3);
  }

  public double[] values() {
    return m.clone();
  }

  /** Scaled so that the last value is 1. */
  public List<List<Double>> rows() {
    return IntStream.range(0, 3)
        .mapToObj(
            row ->
                Arrays.stream(m, 3 * row, 3 * row + 3).map(value -> value / m[8]).boxed().toList())
        .toList();
  }
}
