package dev.wrasse.scenes.turbine;

import dev.wrasse.core.picture.Size;

/**
 * Where a rotor's disc falls in the picture.
 *
 * @param squash the disc's width over its height; under 1 when the camera is off to one side
 */
public record Framing(Size size, float axisXPx, float axisYPx, float tipRadiusPx, float squash) {
  /** The whole rotor, square on, as in the turbine paper's tank. */
  public static Framing whole(Size size) {
    return new Framing(
        size,
        size.width() / 2f,
        size.height() / 2f,
        0.44f * Math.min(size.width(), size.height()),
        1);
  }
}
