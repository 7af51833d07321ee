package dev.wrasse.core.geometry;

import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.RotationConvention;
import org.hipparchus.geometry.euclidean.threed.RotationOrder;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Where a body is and how it is turned. Its own axes are forward, right and down; pitch is up. */
public record Pose(Vector3D positionM, double yawRad, double pitchRad, double rollRad) {
  public static Pose level(Vector3D positionM, double yawRad) {
    return new Pose(positionM, yawRad, 0, 0);
  }

  public static Pose of(Vector3D positionM, Rotation attitude) {
    double[] angles = attitude.getAngles(RotationOrder.ZYX, RotationConvention.VECTOR_OPERATOR);
    return new Pose(positionM, angles[0], angles[1], angles[2]);
  }

  public Pose at(Vector3D otherPositionM) {
    return new Pose(otherPositionM, yawRad, pitchRad, rollRad);
  }

  /** Takes a direction in the body's axes to the parent frame's. */
  public Rotation attitude() {
    return new Rotation(
        RotationOrder.ZYX, RotationConvention.VECTOR_OPERATOR, yawRad, pitchRad, rollRad);
  }

  /** The pose of something mounted on this body, given its pose in the body's axes. */
  public Pose carry(Pose mounted) {
    Rotation attitude = attitude();
    return of(
        positionM.add(attitude.applyTo(mounted.positionM)), attitude.applyTo(mounted.attitude()));
  }

  /** The inverse of {@link #carry}: another pose as this body sees it. */
  public Pose relative(Pose other) {
    Rotation attitude = attitude();
    return of(
        attitude.applyInverseTo(other.positionM.subtract(positionM)),
        attitude.applyInverseTo(other.attitude()));
  }
}
