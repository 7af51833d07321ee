package dev.wrasse.scenes.dam;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A line of varying width on a plane parallel to the wall. */
public record Stroke(List<Knot> knots) {
  /** A point on the centre line, and the full width there. */
  public record Knot(float uM, float vM, float widthM) {}

  public Stroke {
    knots = List.copyOf(knots);
  }

  /** A smooth arc in short pieces; {@code widthM} is given the share of the length covered. */
  static Stroke arc(
      float uM,
      float vM,
      float headingRad,
      float turnRad,
      float lengthM,
      int pieces,
      DoubleUnaryOperator widthM) {
    List<Knot> knots = new ArrayList<>();
    for (int i = 0; i <= pieces; i++) {
      double along = (double) i / pieces;
      knots.add(new Knot(uM, vM, (float) widthM.applyAsDouble(along)));
      uM += (float) (Math.cos(headingRad + turnRad * along) * lengthM / pieces);
      vM += (float) (Math.sin(headingRad + turnRad * along) * lengthM / pieces);
    }
    return new Stroke(knots);
  }

  Stroke shifted(float uM, float vM) {
    return new Stroke(knots.stream().map(k -> new Knot(k.uM + uM, k.vM + vM, k.widthM)).toList());
  }

  Stroke atLeast(float widthM) {
    return new Stroke(
        knots.stream().map(k -> new Knot(k.uM, k.vM, Math.max(k.widthM, widthM))).toList());
  }

  Stroke widened(float factor, float extraM) {
    return new Stroke(
        knots.stream().map(k -> new Knot(k.uM, k.vM, k.widthM * factor + extraM)).toList());
  }
}
