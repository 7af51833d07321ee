package dev.wrasse.vision.measure;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * How the first view's pixels lie on the wall.
 *
 * @param toWall to millimetres along and down the face, or the identity if those are not known
 * @param doubt the share by which lengths may be wrong because the range or angle is
 * @param rangeM of the first view's camera; null if not known
 */
public record WallScale(Homography toWall, double doubt, @Nullable Double rangeM) {
  public static final WallScale PIXELS = new WallScale(Homography.IDENTITY, 0, null);

  private static final double RANGE_DOUBT_M = 0.03;

  /** What a wall 15 degrees askew does to lengths near the middle of the picture. */
  private static final double ASSUMED_FACING_DOUBT = 0.06;

  public static WallScale of(Face face, Pinhole camera, Pose pose, boolean facingMeasured) {
    double rangeM = pose.positionM().distance(face.originM());
    return new WallScale(
        Homography.ofFace(face, 0, camera, pose)
            .inverse()
            .then(new Homography(1000, 0, 0, 0, 1000, 0, 0, 0, 1)),
        RANGE_DOUBT_M / rangeM + (facingMeasured ? 0 : ASSUMED_FACING_DOUBT),
        rangeM);
  }

  /** For a camera that is taken to face the wall squarely. */
  public static WallScale squareOn(Pinhole camera, double rangeM) {
    return of(
        new Face(new Vector3D(rangeM, 0, 0), 0, 90), camera, Pose.level(Vector3D.ZERO, 0), false);
  }
}
