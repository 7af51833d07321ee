package dev.wrasse.scenes.turbine;

import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Textures;
import dev.wrasse.scenes.Water;
import java.util.List;
import org.hipparchus.util.FastMath;

/** A fixed camera's view of one rotor, at any angle and speed. */
public final class RotorScene {
  private final PolarSprite sprite;
  private final Canvas backdrop;
  private final Water water;
  private final Textures textures;
  private final long setupSeed;
  private final float rangeM;
  private final int[] ringOfPixel;
  private final float[] turnsOfPixel;

  public RotorScene(
      Split split, Dice dice, Rotor rotor, Framing framing, Canvas behind, Water water) {
    this.water = water;
    sprite = new PolarSprite(rotor, framing.tipRadiusPx());
    textures = split.textures();
    setupSeed = dice.seed();
    rangeM = dice.between(0.6, 1.6);
    backdrop = behind.copy();
    if (dice.chance(0.5)) {
      float halfWidthPx = framing.tipRadiusPx() * rotor.hubRadius() * dice.between(0.3, 0.9);
      Backdrops.addPylon(
          backdrop, dice, framing.axisXPx(), framing.axisYPx(), halfWidthPx, rangeM + 0.7f);
    }
    Size size = framing.size();
    ringOfPixel = new int[size.pixels()];
    turnsOfPixel = new float[size.pixels()];
    for (int y = 0, pixel = 0; y < size.height(); y++) {
      for (int x = 0; x < size.width(); x++, pixel++) {
        double across = (x + 0.5 - framing.axisXPx()) / framing.squash();
        double down = y + 0.5 - framing.axisYPx();
        ringOfPixel[pixel] =
            sprite.ringAt((float) Math.sqrt(across * across + down * down) / framing.tipRadiusPx());
        turnsOfPixel[pixel] =
            ringOfPixel[pixel] < 0 ? 0 : (float) (FastMath.atan2(down, across) / (2 * Math.PI));
      }
    }
  }

  /** The share of each blade that attachment truly covers. */
  public List<Double> coverByBlade() {
    return sprite.coverByBlade();
  }

  /** The frame whose exposure sweeps {@code blurDeg}; its labels show the rotor at mid-exposure. */
  public LabelledPicture frame(double angleDeg, double blurDeg, long frameSeed) {
    Canvas canvas = backdrop.copy();
    float turned = (float) (angleDeg / 360 % 1);
    float sweepTurns = (float) (Math.abs(blurDeg) / 360);
    float[] mean = new float[PolarSprite.CHANNELS];
    for (int pixel = 0; pixel < ringOfPixel.length; pixel++) {
      int ring = ringOfPixel[pixel];
      if (ring < 0) {
        continue;
      }
      float turns = turnsOfPixel[pixel] - turned;
      sprite.average(ring, turns, sweepTurns, mean);
      float opacity = mean[3];
      if (opacity > 0.002f) {
        canvas.blend(pixel, mean[0] / opacity, mean[1] / opacity, mean[2] / opacity, opacity);
        canvas.blendRange(pixel, rangeM, opacity);
        canvas.label(pixel, sprite.labelAt(ring, turns));
      }
    }
    return water.photograph(canvas, textures, setupSeed, frameSeed);
  }
}
