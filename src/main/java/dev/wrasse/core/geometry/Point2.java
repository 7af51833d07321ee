package dev.wrasse.core.geometry;

/** A point of a plane, in the units of whatever holds it. */
public record Point2(double x, double y) {
  public double distance(Point2 other) {
    return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
  }

  public Point2 plus(double steps, Point2 step) {
    return new Point2(x + steps * step.x, y + steps * step.y);
  }
}
