package dev.wrasse.core.geometry;

import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.hipparchus.util.MathUtils;

/**
 * A plane face of a dam through a point of interest. Its level axes are x along the face (to the
 * right of someone facing it), y out into the water and z down.
 *
 * @param originM that point, north, east and down
 * @param facingRad the heading of someone who looks squarely at the face
 * @param slopeDeg 90 for a vertical wall; less for an embankment that leans away from the water
 */
public record Face(Vector3D originM, double facingRad, double slopeDeg) {
  public Vector3D along() {
    return new Vector3D(facingRad + Math.PI / 2, 0);
  }

  public Vector3D out() {
    return new Vector3D(facingRad + Math.PI, 0);
  }

  /** The unit normal, into the water. */
  public Vector3D normal() {
    return new Vector3D(facingRad + Math.PI, Math.toRadians(slopeDeg - 90));
  }

  /** The unit vector that runs straight down the face. */
  public Vector3D downSlope() {
    return along().crossProduct(normal());
  }

  public Vector3D toWorld(Vector3D levelM) {
    return originM.add(
        new Vector3D(levelM.getX(), along(), levelM.getY(), out(), levelM.getZ(), Vector3D.PLUS_K));
  }

  public Vector3D toLevel(Vector3D worldM) {
    Vector3D offset = worldM.subtract(originM);
    return new Vector3D(offset.dotProduct(along()), offset.dotProduct(out()), offset.getZ());
  }

  /** How far a point stands off the face; negative inside the dam. */
  public double clearanceM(Vector3D worldM) {
    return worldM.subtract(originM).dotProduct(normal());
  }

  /** How far along a unit ray the face lies; infinite if the ray never meets it. */
  public double rangeM(Vector3D fromM, Vector3D direction) {
    double closing = -direction.dotProduct(normal());
    return closing > 1e-6 ? clearanceM(fromM) / closing : Double.POSITIVE_INFINITY;
  }

  /** A point's angle round the origin: 0 along the face to the right, 90 straight out. */
  public double azimuthDeg(Vector3D worldM) {
    return Math.toDegrees(MathUtils.normalizeAngle(toLevel(worldM).getAlpha(), Math.PI / 2));
  }

  public Face through(Vector3D pointM) {
    return new Face(pointM, facingRad, slopeDeg);
  }
}
