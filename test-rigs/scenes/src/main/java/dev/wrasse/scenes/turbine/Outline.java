package dev.wrasse.scenes.turbine;

import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Split;
import java.util.List;

/** The shape that all of a rotor's blades share. x runs from the axis to the tip, y across. */
record Outline(Family family, float chord, float taper, float sweep) {
  /** How the chord varies from root to tip. */
  enum Family {
    TAPERED,
    SHOULDERED,
    PADDLE,
    /** Kept for test scenes. */
    LEAF
  }

  static Outline draw(Dice dice, Split split) {
    Family family =
        split == Split.TEST
            ? Family.LEAF
            : dice.oneOf(List.of(Family.TAPERED, Family.SHOULDERED, Family.PADDLE));
    return new Outline(family, dice.between(0.16, 0.42), dice.between(0.25, 0.8), dice.normal(0.1));
  }

  float halfChordAt(float x) {
    float profile =
        switch (family) {
          case TAPERED -> 1 - taper * x;
          case SHOULDERED -> Math.min(0.25f + 2.5f * x, 1.2f - taper * x);
          case PADDLE -> 1 - taper * (1 - x);
          case LEAF -> 0.3f + 2.8f * x * (1 - x) * (1.3f - taper * x) / 1.1f;
        };
    float roundedTip = (float) Math.sqrt(Shading.unit((1 - x) * 14));
    return 0.5f * chord * profile * roundedTip;
  }

  float centreAt(float x) {
    return sweep * x * x;
  }
}
