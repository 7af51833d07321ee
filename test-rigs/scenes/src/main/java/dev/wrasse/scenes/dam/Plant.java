package dev.wrasse.scenes.dam;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Swatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A tuft of leaves on a plane {@code standoffM} out from the wall, so that it shows parallax. */
public record Plant(float standoffM, List<Leaf> leaves) {
  /** One ribbon of a tuft. */
  public record Leaf(Stroke stroke, Rgb colour) {}

  /** Grows a tuft upwards from a root. */
  public static Plant rootedAt(
      Dice dice, float uM, float vM, float standoffM, float heightM, float leafWidthM) {
    float hue = dice.between(0.08, 0.38);
    float saturation = dice.between(0.45, 0.95);
    float value = dice.scale(0.12, 0.6);
    float leanRad = (float) -Math.PI / 2 + dice.normal(0.4);
    float ripple = dice.sometimes(0.4, 0.4);
    List<Leaf> leaves = new ArrayList<>();
    for (int leaf = dice.count(2, 10); leaf > 0; leaf--) {
      float widthM = leafWidthM * dice.between(0.6, 1.3);
      float twists = dice.between(3, 14);
      Stroke ribbon =
          Stroke.arc(
              uM + dice.normal(2 * leafWidthM),
              vM,
              leanRad + dice.normal(0.3),
              dice.normal(0.7),
              heightM * dice.between(0.5, 1),
              20,
              along ->
                  widthM
                      * Math.min(1, 3.2 - 3 * along)
                      * (0.8 + 0.2 * Math.sin(twists * along) + dice.around(ripple)));
      leaves.add(
          new Leaf(
              ribbon,
              Rgb.hsv(hue + dice.around(0.03), saturation, value * dice.between(0.6, 1.4))));
    }
    return new Plant(standoffM, leaves);
  }

  /** Puts plants in front of a wall that a camera at this pose, in the wall's frame, has seen. */
  public static void drawAll(
      List<Plant> plants, Canvas canvas, Pinhole camera, Pose pose, Swatch veins) {
    Brush brush = new Brush(camera.size());
    plants.stream()
        .sorted(Comparator.comparingDouble(Plant::standoffM))
        .forEach(
            plant ->
                plant.draw(canvas, brush, new PlaneView(camera, pose, plant.standoffM()), veins));
  }

  private void draw(Canvas canvas, Brush brush, PlaneView view, Swatch veins) {
    for (Leaf leaf : leaves) {
      brush.draw(
          view,
          leaf.stroke(),
          (pixel, hit, coverage, inset) -> {
            canvas.blend(
                pixel,
                leaf.colour(),
                0.85f + 0.25f * inset + 0.1f * veins.at(hit.uM, hit.vM),
                coverage);
            canvas.blendRange(pixel, hit.rangeM, coverage);
            if (inset >= 0) {
              canvas.label(pixel, CrackClass.OCCLUDER);
            }
          });
    }
  }
}
