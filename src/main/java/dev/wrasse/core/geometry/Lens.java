package dev.wrasse.core.geometry;

import dev.wrasse.core.BadInputException;
import java.util.Collections;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * A real camera: a pinhole with an off-centre axis and OpenCV's five distortion terms. Points are
 * given as shares of the picture's width and height, so one lens serves any scaling of its video.
 *
 * @param distortion k1, k2, p1, p2, k3
 */
public record Lens(
    Pinhole pinhole, double axisRightPx, double axisDownPx, List<Double> distortion) {
  private static final int UNDISTORT_PASSES = 20;

  public Lens {
    distortion = List.copyOf(distortion);
    BadInputException.requireInRange("the number of distortion terms", distortion.size(), 5, 5);
    BadInputException.requireInRange("the focal length in pixels", pinhole.focalPx(), 10, 100_000);
  }

  public static Lens ideal(Pinhole pinhole) {
    return new Lens(pinhole, 0, 0, Collections.nCopies(5, 0.0));
  }

  /** The unit ray through a point, in the camera's forward-right-down axes. */
  public Vector3D ray(Spot spot) {
    Vector3D seen =
        pinhole.ray(
            spot.across() * pinhole.size().width() - axisRightPx,
            spot.down() * pinhole.size().height() - axisDownPx);
    Vector3D ray = seen;
    for (int pass = 0; pass < UNDISTORT_PASSES; pass++) {
      ray = ray.add(seen.subtract(distort(ray)));
    }
    return ray.normalize();
  }

  /** Where a ray that points ahead falls. It may be outside the picture. */
  public Spot project(Vector3D ray) {
    Vector3D seen = distort(ray);
    return new Spot(
        (pinhole.columnOf(seen) + axisRightPx) / pinhole.size().width(),
        (pinhole.rowOf(seen) + axisDownPx) / pinhole.size().height());
  }

  private Vector3D distort(Vector3D ray) {
    double x = ray.getY() / ray.getX();
    double y = ray.getZ() / ray.getX();
    double r2 = x * x + y * y;
    double radial =
        1 + r2 * (distortion.get(0) + r2 * (distortion.get(1) + r2 * distortion.get(4)));
    double p1 = distortion.get(2);
    double p2 = distortion.get(3);
    return new Vector3D(
        1,
        x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
        y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y);
  }
}
