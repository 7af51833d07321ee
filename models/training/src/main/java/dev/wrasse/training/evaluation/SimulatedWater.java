package dev.wrasse.training.evaluation;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Water;
import org.jspecify.annotations.Nullable;

/** Water to put over photographs that were taken in air, at a range of 1 m. */
public enum SimulatedWater {
  NONE(null),
  WEAK(Water.RESERVOIR),
  /** Half the light is veil, which varies by a third across the picture, with heavy snow. */
  STRONG(
      new Water(
          new Rgb(0.7f, 0.3f, 0.42f),
          new Rgb(0.14f, 0.4f, 0.3f),
          0.7f,
          0.3f,
          0.7f,
          800,
          0.4f,
          0.018f));

  @SuppressWarnings("ImmutableEnumChecker") // Water is a record of numbers.
  private final @Nullable Water water;

  SimulatedWater(@Nullable Water water) {
    this.water = water;
  }

  Picture over(Picture picture, long seed) {
    return water == null
        ? picture
        : water.photograph(Canvas.of(picture, 1), Split.TEST.textures(), seed, seed).picture();
  }
}
