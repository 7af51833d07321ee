package dev.wrasse.core.sensing;

import dev.wrasse.core.geometry.Pose;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** A reading joined to the autopilot's estimated pose at the reading's own time. */
public sealed interface Observation {
  /**
   * Something solid, {@code rangeM} along a unit ray. {@code scanned} is false for the forward
   * beam.
   */
  record Echo(Vector3D fromM, Vector3D direction, double rangeM, boolean scanned)
      implements Observation {
    public Vector3D pointM() {
      return fromM.add(rangeM, direction);
    }
  }

  /**
   * The straight face that a scanning sonar's sweep found, through a point at the sonar's depth.
   */
  record WallLine(Vector3D pointM, double facingRad, double scatterM) implements Observation {}

  /** An acoustic position less the estimate. Only its changes mean anything. */
  record AcousticOffset(Vector3D offsetM, double noiseM) implements Observation {}

  /** The unit ray from the camera to the target. */
  record Sighting(Pose vehicle, Vector3D fromM, Vector3D direction) implements Observation {}

  /** A viewpoint's still, and the estimate at the moment that it was exposed. */
  record Captured(int view, Pose vehicle, double cameraTiltRad) implements Observation {}
}
