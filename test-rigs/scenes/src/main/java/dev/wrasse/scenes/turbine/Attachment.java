package dev.wrasse.scenes.turbine;

import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Swatch;
import dev.wrasse.scenes.Texture;
import dev.wrasse.scenes.Textures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has settled on one blade. */
sealed interface Attachment {
  /**
   * Its colour at a point of the blade, or null where there is none.
   *
   * @param beyondEdge how far the point lies outside the blade's outline; negative inside
   */
  @Nullable Rgb colourAt(float x, float y, float beyondEdge);

  /** Draws rope or growth that covers roughly the given share of the blade. */
  static Attachment draw(Dice dice, Textures textures, float amount) {
    if (dice.chance(0.35)) {
      float spacing = dice.chance(0.5) ? 1 : dice.between(1.3, 2.4);
      return new Rope(
          Rgb.hsv(dice.between(0, 1), dice.between(0.1, 0.9), dice.between(0.2, 0.9)),
          Math.min(0.92f, 0.2f + 0.8f * amount * spacing),
          dice.between(0.018, 0.05),
          spacing,
          dice.around(0.6),
          textures.white().lay(dice, 0.007f));
    }
    Rgb weed = Rgb.hsv(dice.between(0.02, 0.36), dice.between(0.3, 0.9), dice.between(0.12, 0.55));
    Rgb shell =
        dice.chance(0.5)
            ? Rgb.hsv(dice.between(0.05, 0.16), dice.between(0.05, 0.45), dice.between(0.5, 0.95))
            : weed.times(dice.between(0.4, 1.8));
    Texture crust = dice.oneOf(List.of(textures.seams(), textures.stones(), textures.rough()));
    return new Growth(
        weed,
        shell,
        1.7f - 3.4f * amount,
        dice.between(0, 3),
        dice.between(0, 0.04),
        textures.clouds().lay(dice, dice.scale(0.002, 0.008)),
        crust.lay(dice, dice.scale(0.003, 0.009)));
  }

  /** Rope wound from the root outwards, as in the turbine paper's tank. */
  record Rope(Rgb colour, float reach, float thickness, float spacing, float slant, Swatch fibres)
      implements Attachment {
    @Override
    public @Nullable Rgb colourAt(float x, float y, float beyondEdge) {
      float along = x + slant * y;
      float acrossTurn = (along / thickness + 100 * spacing) % spacing;
      float bulge = 4 * acrossTurn * (1 - acrossTurn);
      if (along > reach || acrossTurn > 1 || beyondEdge > 0.6f * thickness * bulge) {
        return null;
      }
      return colour.times(0.5f + 0.6f * bulge + 0.1f * fibres.at(x, y));
    }
  }

  /** Patches of weed and shell, thicker towards the root, which fringe the edge. */
  record Growth(
      Rgb weed,
      Rgb shell,
      float threshold,
      float rootBias,
      float fringe,
      Swatch patches,
      Swatch crust)
      implements Attachment {
    @Override
    public @Nullable Rgb colourAt(float x, float y, float beyondEdge) {
      float lumps = crust.at(x, y);
      float thickness = patches.at(x, y) + rootBias * (0.5f - x) + 0.12f * lumps - threshold;
      if (thickness < 0 || beyondEdge > fringe * Math.min(thickness, 1) * (0.7f + 0.3f * lumps)) {
        return null;
      }
      return weed.towards(shell, Shading.unit(0.35f + 0.45f * lumps)).times(1 + 0.15f * lumps);
    }
  }
}
