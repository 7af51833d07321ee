package dev.wrasse.scenes;

/** A texture laid on a surface by an affine map. */
public record Swatch(Texture texture, float xu, float xv, float yu, float yv, float x0, float y0) {
  public float at(float u, float v) {
    return texture.at(xu * u + xv * v + x0, yu * u + yv * v + y0);
  }

  /** Another texture in the same place. */
  public Swatch with(Texture other) {
    return new Swatch(other, xu, xv, yu, yv, x0, y0);
  }
}
