package dev.wrasse.core.viewpoints;

import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * The way to one viewpoint: closely spaced points for the vehicle's centre, ending at the
 * viewpoint.
 */
public record Leg(double azimuthDeg, List<Vector3D> pathM) {
  public Vector3D viewpointM() {
    return pathM.get(pathM.size() - 1);
  }

  public double lengthM() {
    return IntStream.range(1, pathM.size())
        .mapToDouble(i -> pathM.get(i).distance(pathM.get(i - 1)))
        .sum();
  }

  /** The point this far along, or the viewpoint once past the end. */
  public Vector3D pointAt(double distanceM) {
    double leftM = distanceM;
    for (int i = 1; i < pathM.size(); i++) {
      double pieceM = pathM.get(i).distance(pathM.get(i - 1));
      if (leftM < pieceM) {
        return new Vector3D(1 - leftM / pieceM, pathM.get(i - 1), leftM / pieceM, pathM.get(i));
      }
      leftM -= pieceM;
    }
    return viewpointM();
  }
}
