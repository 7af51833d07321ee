package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Pose;
import org.jspecify.annotations.Nullable;

/**
 * One captured viewpoint.
 *
 * @param camera the camera's corrected pose at the frame's own time
 * @param errorM the vehicle's distance from the viewpoint; null if nothing measured its position
 * @param settled false if it was taken only because time ran out
 */
public record View(
    int index, double azimuthDeg, Pose camera, @Nullable Double errorM, boolean settled) {
  public static final double TOLERANCE_M = 0.05;

  public boolean withinTolerance() {
    return settled && errorM != null && errorM <= TOLERANCE_M;
  }
}
