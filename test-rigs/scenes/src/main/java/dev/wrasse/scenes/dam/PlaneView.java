package dev.wrasse.scenes.dam;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** A camera's view of one plane parallel to the wall: the map between pixels and the plane. */
final class PlaneView {
  private static final double NEAREST_M = 0.03;

  private final Pinhole camera;
  private final Vector3D eye;
  private final Vector3D forward;
  private final Vector3D right;
  private final Vector3D down;
  private final Vector3D firstRay;
  private final double standoffM;

  /** Where one pixel's ray meets the plane. Reused, since a picture has so many. */
  static final class Hit {
    float uM;
    float vM;
    float rangeM;
  }

  PlaneView(Pinhole camera, Pose pose, double standoffM) {
    this.camera = camera;
    this.standoffM = standoffM;
    Rotation attitude = pose.attitude();
    eye = pose.positionM();
    forward = attitude.applyTo(Vector3D.PLUS_I);
    right = attitude.applyTo(Vector3D.PLUS_J).scalarMultiply(1 / camera.focalPx());
    down = attitude.applyTo(Vector3D.PLUS_K).scalarMultiply(1 / camera.focalPx());
    firstRay = attitude.applyTo(camera.ray(0.5, 0.5));
  }

  /** False if the ray through the pixel's centre never meets the plane. */
  boolean cast(int column, int row, Hit hit) {
    double x = firstRay.getX() + column * right.getX() + row * down.getX();
    double y = firstRay.getY() + column * right.getY() + row * down.getY();
    double z = firstRay.getZ() + column * right.getZ() + row * down.getZ();
    double depthM = (standoffM - eye.getY()) / y;
    hit.uM = (float) (eye.getX() + depthM * x);
    hit.vM = (float) (eye.getZ() + depthM * z);
    hit.rangeM = (float) (depthM * Math.sqrt(x * x + y * y + z * z));
    return depthM > 0 && depthM < 1000;
  }

  /**
   * A point of the plane in the picture.
   *
   * @param metresPerPx the smallest length there that spans a pixel
   */
  record Projection(float xPx, float yPx, float metresPerPx) {}

  /** Null for a point behind the camera. */
  @Nullable Projection project(float uM, float vM) {
    Vector3D offset = new Vector3D(uM - eye.getX(), standoffM - eye.getY(), vM - eye.getZ());
    double depthM = dot(offset, forward);
    if (depthM < NEAREST_M) {
      return null;
    }
    double focalPx = camera.focalPx();
    Vector3D ray = new Vector3D(depthM, dot(offset, right) * focalPx, dot(offset, down) * focalPx);
    return new Projection(
        (float) camera.columnOf(ray),
        (float) camera.rowOf(ray),
        (float) (depthM * depthM / offset.getNorm() / focalPx));
  }

  // Vector3D.dotProduct is compensated for accuracy, and several times slower.
  private static double dot(Vector3D a, Vector3D b) {
    return a.getX() * b.getX() + a.getY() * b.getY() + a.getZ() * b.getZ();
  }
}
