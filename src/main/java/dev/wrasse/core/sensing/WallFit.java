package dev.wrasse.core.sensing;

import java.util.List;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Finds the face among a sweep's echoes, ignoring plants, fish and the tether. */
final class WallFit {
  private static final int MIN_ECHOES = 8;
  private static final double INLIER_M = 0.06;
  private static final double MIN_LENGTH_M = 0.8;

  private WallFit() {}

  /** Empty unless most of the echoes lie on one line. */
  static Optional<Observation.WallLine> of(List<Observation.Echo> echoes) {
    List<Vector3D> points = echoes.stream().map(Observation.Echo::pointM).toList();
    List<Vector3D> best = List.of();
    // Pairs a quarter of the sweep apart give long, well-set candidate lines.
    for (int i = 0, gap = Math.max(1, points.size() / 4); i + gap < points.size(); i++) {
      Vector3D anchor = points.get(i);
      Vector3D normal =
          new Vector3D(points.get(i + gap).subtract(anchor).getAlpha() + Math.PI / 2, 0);
      List<Vector3D> near =
          points.stream()
              .filter(point -> Math.abs(point.subtract(anchor).dotProduct(normal)) < INLIER_M)
              .toList();
      best = near.size() > best.size() ? near : best;
    }
    if (best.size() < Math.max(MIN_ECHOES, 0.6 * points.size())
        || best.get(0).distance(best.get(best.size() - 1)) < MIN_LENGTH_M) {
      return Optional.empty();
    }
    return Optional.of(leastSquares(best, echoes.get(0).fromM()));
  }

  private static Observation.WallLine leastSquares(List<Vector3D> points, Vector3D sonarM) {
    Vector3D centre =
        points.stream().reduce(Vector3D.ZERO, Vector3D::add).scalarMultiply(1.0 / points.size());
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (Vector3D point : points) {
      Vector3D offset = point.subtract(centre);
      xx += offset.getX() * offset.getX();
      xy += offset.getX() * offset.getY();
      yy += offset.getY() * offset.getY();
    }
    Vector3D normal = new Vector3D(0.5 * Math.atan2(2 * xy, xx - yy) + Math.PI / 2, 0);
    Vector3D facing =
        normal.scalarMultiply(Math.signum(centre.subtract(sonarM).dotProduct(normal)));
    double variance =
        points.stream()
            .mapToDouble(point -> Math.pow(point.subtract(centre).dotProduct(normal), 2))
            .average()
            .orElseThrow();
    return new Observation.WallLine(centre, facing.getAlpha(), Math.sqrt(variance));
  }
}
