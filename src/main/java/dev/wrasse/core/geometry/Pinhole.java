package dev.wrasse.core.geometry;

import dev.wrasse.core.picture.Size;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** An ideal camera. Pixel (0, 0) covers the unit square at the picture's top-left corner. */
public record Pinhole(Size size, double focalPx) {
  public static Pinhole withFieldOfView(Size size, double horizontalDeg) {
    return new Pinhole(size, size.width() / 2.0 / Math.tan(Math.toRadians(horizontalDeg) / 2));
  }

  /** The same camera, with its pictures scaled to another size. */
  public Pinhole at(Size other) {
    return new Pinhole(other, focalPx * other.width() / size.width());
  }

  /** The ray through a point of the picture, in forward-right-down axes, with unit forward part. */
  public Vector3D ray(double xPx, double yPx) {
    return new Vector3D(
        1, (xPx - size.width() / 2.0) / focalPx, (yPx - size.height() / 2.0) / focalPx);
  }

  public double columnOf(Vector3D ray) {
    return size.width() / 2.0 + focalPx * ray.getY() / ray.getX();
  }

  public double rowOf(Vector3D ray) {
    return size.height() / 2.0 + focalPx * ray.getZ() / ray.getX();
  }
}
