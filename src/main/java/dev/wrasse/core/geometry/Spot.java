package dev.wrasse.core.geometry;

/** A point of a picture, as shares of its width from the left and of its height from the top. */
public record Spot(double across, double down) {
  public static final Spot CENTRE = new Spot(0.5, 0.5);
}
