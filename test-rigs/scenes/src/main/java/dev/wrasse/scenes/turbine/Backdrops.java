package dev.wrasse.scenes.turbine;

import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Swatch;
import dev.wrasse.scenes.Textures;
import java.util.List;

/** What lies behind a rotor: open water, seabed, rock and the turbine's own supports. */
public final class Backdrops {
  private Backdrops() {}

  public static Canvas draw(Dice dice, Textures textures, Size size) {
    Canvas canvas = new Canvas(size);
    Rgb near = Rgb.hsv(dice.between(0.03, 0.6), dice.between(0, 0.7), dice.between(0.1, 0.75));
    Rgb other = Rgb.hsv(dice.between(0.03, 0.6), dice.between(0, 0.7), dice.between(0.1, 0.75));
    Swatch patches = textures.clouds().lay(dice, dice.scale(0.7, 8));
    Swatch detail =
        dice.oneOf(List.of(textures.rough(), textures.stones(), textures.seams()))
            .lay(dice, dice.scale(1, 6));
    float roughness = dice.sometimes(0.7, 0.25);
    float sharpness = dice.scale(0.1, 2);
    float rangeM = dice.scale(1.8, 10);
    float recedingM = dice.between(0, 6);
    for (int y = 0, pixel = 0; y < size.height(); y++) {
      for (int x = 0; x < size.width(); x++, pixel++) {
        canvas.blend(
            pixel,
            near.towards(other, Shading.unit(0.5f + sharpness * patches.at(x, y))),
            1 + roughness * detail.at(x, y),
            1);
        canvas.blendRange(pixel, rangeM + recedingM * (1 - (float) y / size.height()), 1);
      }
    }
    return canvas;
  }

  /** Adds a straight pylon or strut through a point, behind the rotor. */
  static void addPylon(
      Canvas canvas, Dice dice, float xPx, float yPx, float halfWidthPx, float rangeM) {
    double directionRad = dice.chance(0.7) ? Math.PI / 2 : dice.angleRad();
    float cos = (float) Math.cos(directionRad);
    float sin = (float) Math.sin(directionRad);
    Rgb paint = Rgb.hsv(dice.between(0, 1), dice.between(0, 0.5), dice.between(0.1, 0.7));
    Size size = canvas.size();
    for (int y = 0, pixel = 0; y < size.height(); y++) {
      for (int x = 0; x < size.width(); x++, pixel++) {
        float acrossPx = (y - yPx) * cos - (x - xPx) * sin;
        float opacity = Shading.unit(halfWidthPx - Math.abs(acrossPx));
        if (opacity > 0 && (x - xPx) * cos + (y - yPx) * sin > 0) {
          canvas.blend(
              pixel, paint, 1 - 0.4f * acrossPx * acrossPx / (halfWidthPx * halfWidthPx), opacity);
          canvas.blendRange(pixel, rangeM, opacity);
        }
      }
    }
  }
}
