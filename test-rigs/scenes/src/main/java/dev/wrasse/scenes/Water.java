package dev.wrasse.scenes;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import java.util.Arrays;

/**
 * What lies between a surface and the stored picture: water, lamp, marine snow and sensor.
 *
 * @param attenuationPerM how fast each channel of the surface's light dies with range
 * @param veil the colour of water too deep to see through
 * @param backscatterPerM how fast the veil builds up with range
 * @param unevenness how much the veil varies across the picture, as a share
 * @param lampShare how much of the light comes from the vehicle's lamp rather than the sky
 * @param flakesPerMegapixel the density of marine snow
 * @param meanLevel the brightness that auto-exposure aims for, from 0 to 1
 * @param sensorNoise the deviation of the noise, on the same scale
 */
public record Water(
    Rgb attenuationPerM,
    Rgb veil,
    float backscatterPerM,
    float unevenness,
    float lampShare,
    float flakesPerMegapixel,
    float meanLevel,
    float sensorNoise) {
  private static final int RANGE_STEPS = 1024;
  private static final float FAR_M = 12;
  private static final int METERING_POINTS = 2000;
  private static final double GOLDEN_RATIO = 1.618033988749895;

  /** A lit reservoir with a few metres of visibility. */
  public static final Water RESERVOIR =
      new Water(
          new Rgb(0.32f, 0.1f, 0.13f),
          new Rgb(0.1f, 0.33f, 0.3f),
          0.2f,
          0.15f,
          0.4f,
          150,
          0.42f,
          0.008f);

  public static Water air(Dice dice) {
    return new Water(
        Rgb.grey(0),
        Rgb.grey(0),
        0,
        0,
        dice.sometimes(0.4, 0.5),
        0,
        dice.between(0.25, 0.75),
        dice.between(0, 0.015));
  }

  /** Anything from clear blue to murky green; {@code murk} scales how fast it hides things. */
  public static Water random(Dice dice, float murk) {
    float green = dice.between(0.04, 0.3) * murk;
    return new Water(
        new Rgb(green + dice.between(0.05, 0.6), green, green + dice.between(-0.04, 0.25)),
        Rgb.hsv(dice.between(0.2, 0.6), dice.between(0.3, 0.9), dice.between(0.15, 0.6)),
        dice.between(0.05, 0.5) * murk,
        dice.between(0, 0.3),
        dice.between(0, 0.9),
        dice.sometimes(0.7, 900),
        dice.between(0.2, 0.55),
        dice.between(0.002, 0.02));
  }

  /**
   * Photographs a canvas.
   *
   * @param setupSeed fixes what stays the same through a video: the lamp's aim and the veil's shape
   * @param frameSeed fixes what changes with each frame: snow and noise
   */
  public LabelledPicture photograph(
      Canvas surfaces, Textures textures, long setupSeed, long frameSeed) {
    Canvas lit = light(surfaces, textures, new Dice(setupSeed));
    Dice frame = new Dice(frameSeed);
    snow(lit, frame);
    return new LabelledPicture(
        expose(lit, textures.white(), frame), new Mask(lit.size(), surfaces.labels));
  }

  private Canvas light(Canvas in, Textures textures, Dice dice) {
    int width = in.size().width();
    int height = in.size().height();
    float[] red = decay(attenuationPerM.red());
    float[] green = decay(attenuationPerM.green());
    float[] blue = decay(attenuationPerM.blue());
    float[] clear = decay(backscatterPerM);
    Swatch patches = textures.clouds().lay(dice, width / 50f);
    float lampX = width * dice.between(0.3, 0.7);
    float lampY = height * dice.between(0.3, 0.7);
    float beamPx = width * dice.between(0.35, 0.9);
    Canvas out = new Canvas(in.size());
    for (int y = 0, pixel = 0; y < height; y++) {
      for (int x = 0; x < width; x++, pixel++) {
        float rangeM = Math.min(in.rangeM[pixel], FAR_M);
        int step = (int) (rangeM * (RANGE_STEPS / FAR_M));
        float offAxis =
            1 + ((x - lampX) * (x - lampX) + (y - lampY) * (y - lampY)) / (beamPx * beamPx);
        float beam = lampShare / (offAxis * offAxis);
        float onSurface = 1 - lampShare + beam * 4 / (1.5f + rangeM * rangeM);
        float glow =
            (1 - clear[step]) * (1 - lampShare + beam) * (1 + unevenness * patches.at(x, y));
        out.red[pixel] = in.red[pixel] * onSurface * red[step] + veil.red() * glow;
        out.green[pixel] = in.green[pixel] * onSurface * green[step] + veil.green() * glow;
        out.blue[pixel] = in.blue[pixel] * onSurface * blue[step] + veil.blue() * glow;
      }
    }
    return out;
  }

  private static float[] decay(float perM) {
    float[] left = new float[RANGE_STEPS + 1];
    float perStep = (float) Math.exp(-perM * FAR_M / RANGE_STEPS);
    left[0] = 1;
    for (int step = 1; step <= RANGE_STEPS; step++) {
      left[step] = left[step - 1] * perStep;
    }
    return left;
  }

  private void snow(Canvas lit, Dice dice) {
    int width = lit.size().width();
    int height = lit.size().height();
    for (int flake = 0; flake < flakesPerMegapixel * lit.size().pixels() / 1e6; flake++) {
      int centreX = dice.count(0, width - 1);
      int centreY = dice.count(0, height - 1);
      float radiusPx = dice.scale(0.8, 4);
      float glint = dice.between(0.2, 1.6) / (float) Math.sqrt(radiusPx);
      int reach = (int) radiusPx;
      for (int y = Math.max(0, centreY - reach); y <= Math.min(height - 1, centreY + reach); y++) {
        for (int x = Math.max(0, centreX - reach); x <= Math.min(width - 1, centreX + reach); x++) {
          lit.shade(
              y * width + x,
              1
                  + glint
                      * Shading.unit(1 - (float) Math.hypot(x - centreX, y - centreY) / radiusPx));
        }
      }
    }
  }

  private Picture expose(Canvas lit, Texture white, Dice dice) {
    int pixels = lit.size().pixels();
    float gain = autoGain(lit);
    int noiseStart = dice.count(0, 1 << 20);
    byte[] bgr = new byte[3 * pixels];
    for (int pixel = 0; pixel < pixels; pixel++) {
      float noise = sensorNoise * white.at(noiseStart + pixel);
      bgr[3 * pixel] = quantise(gain * lit.blue[pixel] + noise);
      bgr[3 * pixel + 1] = quantise(gain * lit.green[pixel] + noise);
      bgr[3 * pixel + 2] = quantise(gain * lit.red[pixel] + noise);
    }
    return new Picture(lit.size(), bgr);
  }

  /** Aims for the mean level, but not at the cost of burning out more than a few highlights. */
  private float autoGain(Canvas lit) {
    float[] levels = new float[METERING_POINTS];
    double sum = 1e-6;
    for (int point = 0; point < levels.length; point++) {
      int pixel = (int) (lit.size().pixels() * (point * GOLDEN_RATIO % 1));
      levels[point] = 0.25f * lit.red[pixel] + 0.55f * lit.green[pixel] + 0.2f * lit.blue[pixel];
      sum += levels[point];
    }
    Arrays.sort(levels);
    return (float)
        Math.min(meanLevel * levels.length / sum, 0.95 / levels[levels.length * 49 / 50]);
  }

  private static byte quantise(float level) {
    return (byte) (int) (255 * Shading.unit(level) + 0.5f);
  }
}
