package dev.wrasse.scenes;

/** Small functions that shaders share. */
public final class Shading {
  private Shading() {}

  /** Clamps to the range 0 to 1. */
  public static float unit(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
  }
}
