package dev.wrasse.core.cracks;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * Where a frame was taken from.
 *
 * @param face null unless a sonar has measured it
 * @param positioned whether north and east are known; depth and heading always are
 */
public record Vantage(Lens lens, Pose camera, @Nullable Face face, boolean positioned) {
  /**
   * Where a point of the picture lies on the face; empty if that is unknown or too far to trust.
   */
  public Optional<Vector3D> onFace(Spot spot) {
    Vector3D direction = camera.attitude().applyTo(lens.ray(spot));
    double rangeM = face == null ? Double.NaN : face.rangeM(camera.positionM(), direction);
    return rangeM > 0 && rangeM < 2 * Detection.MAX_RANGE_M
        ? Optional.of(camera.positionM().add(rangeM, direction))
        : Optional.empty();
  }

  /** Where a point falls in the picture; empty if it is out of view. */
  public Optional<Spot> inPicture(Vector3D pointM) {
    Vector3D ray = camera.attitude().applyInverseTo(pointM.subtract(camera.positionM()));
    Spot spot = lens.project(ray);
    // Far off the axis, the distortion polynomial folds points back into the picture.
    boolean seen =
        Math.abs(spot.across() - 0.5) <= 0.5
            && Math.abs(spot.down() - 0.5) <= 0.5
            && Vector3D.angle(lens.ray(spot), ray) < 0.02;
    return seen ? Optional.of(spot) : Optional.empty();
  }

  /** Along the camera's axis. */
  public Optional<Double> rangeM() {
    return onFace(Spot.CENTRE).map(camera.positionM()::distance);
  }
}
