package dev.wrasse.scenes.turbine;

import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Split;
import java.util.List;
import java.util.stream.Stream;

/**
 * The shape that all of a rotor's blades share. x runs from the axis to the tip, y across.
 *
 * @param stations an irregular blade's chords at even steps from axis to tip, as shares of {@code
 *     chord}
 */
record Outline(Family family, float chord, float taper, float sweep, List<Float> stations) {
  /** How the chord varies from root to tip. */
  enum Family {
    TAPERED,
    SHOULDERED,
    PADDLE,
    /**
     * Straight edges between random chords, so that a model must look at a blade's edge and can't
     * guess it.
     */
    IRREGULAR,
    /** Kept for test scenes. */
    LEAF
  }

  static Outline draw(Dice dice, Split split) {
    Family family =
        split == Split.TEST
            ? Family.LEAF
            : dice.chance(0.6)
                ? Family.IRREGULAR
                : dice.oneOf(List.of(Family.TAPERED, Family.SHOULDERED, Family.PADDLE));
    List<Float> stations =
        family == Family.IRREGULAR
            ? Stream.generate(() -> dice.between(0.15, 1.25)).limit(dice.count(3, 5)).toList()
            : List.of();
    return new Outline(
        family, dice.between(0.16, 0.42), dice.between(0.25, 0.8), dice.normal(0.1), stations);
  }

  float halfChordAt(float x) {
    float profile =
        switch (family) {
          case TAPERED -> 1 - taper * x;
          case SHOULDERED -> Math.min(0.25f + 2.5f * x, 1.2f - taper * x);
          case PADDLE -> 1 - taper * (1 - x);
          case IRREGULAR -> betweenStations(x);
          case LEAF -> 0.3f + 2.8f * x * (1 - x) * (1.3f - taper * x) / 1.1f;
        };
    float roundedTip = (float) Math.sqrt(Shading.unit((1 - x) * 14));
    return 0.5f * chord * profile * roundedTip;
  }

  private float betweenStations(float x) {
    float place = Shading.unit(x) * (stations.size() - 1);
    int inner = Math.min((int) place, stations.size() - 2);
    return stations.get(inner) + (place - inner) * (stations.get(inner + 1) - stations.get(inner));
  }

  float centreAt(float x) {
    return sweep * x * x;
  }
}
