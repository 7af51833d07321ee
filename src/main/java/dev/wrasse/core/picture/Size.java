package dev.wrasse.core.picture;

/** A picture's size in pixels. */
public record Size(int width, int height) {
  public Size {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException("empty size " + width + "x" + height);
    }
  }

  public int pixels() {
    return width * height;
  }

  public Size scaled(double factor) {
    return new Size(
        (int) Math.max(1, Math.round(width * factor)),
        (int) Math.max(1, Math.round(height * factor)));
  }

  public boolean hasShapeOf(Size other) {
    return Math.abs((double) width * other.height / height / other.width - 1) <= 0.01;
  }

  public int longSide() {
    return Math.max(width, height);
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
