package dev.wrasse.scenes;

/** A square tile of values with zero mean and unit deviation, repeated without end. */
public final class Texture {
  static final int SIDE = 512;
  private static final int WRAP = SIDE - 1;

  private final float[] values;

  Texture(float[] raw) {
    double sum = 0;
    double squares = 0;
    for (float value : raw) {
      sum += value;
      squares += value * value;
    }
    double mean = sum / raw.length;
    double deviation = Math.sqrt(squares / raw.length - mean * mean);
    values = new float[raw.length];
    for (int i = 0; i < raw.length; i++) {
      values[i] = (float) ((raw[i] - mean) / deviation);
    }
  }

  /** Bilinear lookup, in texels. */
  public float at(float x, float y) {
    int left = (int) Math.floor(x);
    int top = (int) Math.floor(y);
    float across = x - left;
    int upperRow = (top & WRAP) * SIDE;
    int lowerRow = ((top + 1) & WRAP) * SIDE;
    int right = (left + 1) & WRAP;
    left &= WRAP;
    float upper =
        values[upperRow + left] + across * (values[upperRow + right] - values[upperRow + left]);
    float lower =
        values[lowerRow + left] + across * (values[lowerRow + right] - values[lowerRow + left]);
    return upper + (y - top) * (lower - upper);
  }

  /** The values as one endless sequence. */
  public float at(int index) {
    return values[index & (SIDE * SIDE - 1)];
  }

  /**
   * Lays the tile on a surface, at a random offset, with texels {@code stretch} times as long as
   * wide.
   */
  public Swatch lay(Dice dice, float texelSize, float stretch, float angleRad) {
    float cos = (float) Math.cos(angleRad) / texelSize;
    float sin = (float) Math.sin(angleRad) / texelSize;
    return new Swatch(
        this,
        cos / stretch,
        sin / stretch,
        -sin,
        cos,
        dice.between(0, SIDE),
        dice.between(0, SIDE));
  }

  public Swatch lay(Dice dice, float texelSize) {
    return lay(dice, texelSize, 1, dice.angleRad());
  }
}
