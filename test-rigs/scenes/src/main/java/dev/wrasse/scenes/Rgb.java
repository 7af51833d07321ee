package dev.wrasse.scenes;

/** A colour whose channels run from 0 to 1. */
public record Rgb(float red, float green, float blue) {
  public static Rgb grey(float level) {
    return new Rgb(level, level, level);
  }

  /** From a hue in turns (0 red, 1/3 green), a saturation and a value. */
  public static Rgb hsv(float hue, float saturation, float value) {
    return new Rgb(
        channel(5, hue, saturation, value),
        channel(3, hue, saturation, value),
        channel(1, hue, saturation, value));
  }

  private static float channel(int sector, float hue, float saturation, float value) {
    float k = (sector + 6 * (hue + 1)) % 6;
    return value * (1 - saturation * Shading.unit(Math.min(k, 4 - k)));
  }

  public Rgb times(float gain) {
    return new Rgb(red * gain, green * gain, blue * gain);
  }

  public Rgb towards(Rgb other, float share) {
    return new Rgb(
        red + share * (other.red - red),
        green + share * (other.green - green),
        blue + share * (other.blue - blue));
  }
}
