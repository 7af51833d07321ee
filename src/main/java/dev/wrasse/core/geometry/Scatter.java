package dev.wrasse.core.geometry;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The covariance of some points. */
public record Scatter(double xx, double xy, double yy) {
  public static Scatter of(List<Point2> points) {
    double x = mean(points, Point2::x);
    double y = mean(points, Point2::y);
    return new Scatter(
        mean(points, p -> (p.x() - x) * (p.x() - x)),
        mean(points, p -> (p.x() - x) * (p.y() - y)),
        mean(points, p -> (p.y() - y) * (p.y() - y)));
  }

  private static double mean(List<Point2> points, ToDoubleFunction<Point2> value) {
    return points.stream().mapToDouble(value).average().orElse(0);
  }

  public double minorDeviation() {
    return Math.sqrt(Math.max(0, (xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy)));
  }

  /** Of the long axis, from x towards y. */
  public double directionRad() {
    return Math.atan2(2 * xy, xx - yy) / 2;
  }
}
