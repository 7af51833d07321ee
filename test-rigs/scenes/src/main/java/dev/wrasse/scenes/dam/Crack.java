package dev.wrasse.scenes.dam;

import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Swatch;
import dev.wrasse.scenes.dam.Stroke.Knot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A crack whose centre lines and widths are known exactly.
 *
 * @param branches the trunk first
 * @param darkness the share of light that its deepest part swallows
 * @param shoulder the share of the half-width that slopes, and so is less dark
 * @param patchiness how much debris lightens it in places
 */
public record Crack(List<Stroke> branches, float darkness, float shoulder, float patchiness) {
  /** Thinner than this share of a pixel, a crack leaves no trace worth labelling. */
  private static final float MIN_LABELLED_COVERAGE = 0.2f;

  /** Grows a crack of about the given width and length through a point. */
  public static Crack through(
      Dice dice, float uM, float vM, float headingRad, float lengthM, float widthM, float grainM) {
    Growth growth = new Growth(dice, grainM, dice.between(0.15, 0.75), dice.between(0.1, 0.5));
    List<Knot> trunk =
        growth.walk(new Knot(uM, vM, widthM), headingRad + (float) Math.PI, lengthM / 2);
    Collections.reverse(trunk);
    trunk.addAll(growth.walk(new Knot(uM, vM, widthM), headingRad, lengthM / 2));
    List<Stroke> branches = new ArrayList<>(List.of(new Stroke(trunk)));
    for (int branch = dice.chance(0.5) ? dice.count(1, 4) : 0; branch > 0; branch--) {
      Knot fork = dice.oneOf(trunk);
      float sidewaysRad = dice.between(0.3, 2.8) * (dice.chance(0.5) ? 1 : -1);
      Knot start =
          new Knot(
              fork.uM(),
              fork.vM(),
              Math.max(Math.min(grainM, 0.8f * widthM), fork.widthM() * dice.between(0.25, 0.9)));
      branches.add(
          new Stroke(
              growth.walk(start, headingRad + sidewaysRad, lengthM * dice.scale(0.05, 0.5))));
    }
    if (widthM >= grainM) {
      branches.addAll(chips(dice, trunk, grainM));
    }
    return new Crack(
        branches,
        dice.chance(0.65) ? dice.between(0.65, 0.95) : dice.between(0.28, 0.65),
        dice.between(0.05, 0.9),
        dice.between(0.03, 0.25));
  }

  /** Bites out of the edges, which make a wide crack ragged. */
  private static List<Stroke> chips(Dice dice, List<Knot> trunk, float grainM) {
    float density = dice.sometimes(0.75, 1);
    List<Stroke> chips = new ArrayList<>();
    for (Knot knot : trunk) {
      if (knot.widthM() > 4 * grainM && dice.chance(density)) {
        float widthM = knot.widthM() * dice.between(0.2, 0.5);
        chips.add(
            Stroke.arc(
                knot.uM(),
                knot.vM(),
                dice.angleRad(),
                0,
                knot.widthM() * dice.between(0.3, 0.65),
                1,
                along -> widthM * (1.3 - 0.6 * along)));
      }
    }
    for (int spalls = dice.chance(0.3) ? dice.count(1, 3) : 0; spalls > 0; spalls--) {
      Knot at = dice.oneOf(trunk);
      float widthM = at.widthM() + grainM * dice.between(3, 14);
      chips.add(
          Stroke.arc(
              at.uM(),
              at.vM(),
              dice.angleRad(),
              dice.around(4),
              widthM,
              4,
              along -> widthM * dice.between(0.5, 1)));
    }
    return chips;
  }

  /** A walk that keeps its general heading but kinks round aggregate, and swells and pinches. */
  private record Growth(Dice dice, float grainM, float jaggednessRad, float swelling) {
    List<Knot> walk(Knot start, float headingRad, float lengthM) {
      float stepM = Math.max(2 * grainM, 0.45f * start.widthM());
      float kinkChance = dice.between(0.1, 0.5);
      float taperM = lengthM * dice.between(0.05, 0.5);
      List<Knot> knots = new ArrayList<>();
      float uM = start.uM();
      float vM = start.vM();
      float driftRad = 0;
      float kinkRad = 0;
      float swell = 0;
      for (float leftM = lengthM; leftM > 0; leftM -= stepM) {
        float widthM =
            start.widthM()
                * (float) Math.exp(swell + dice.normal(0.4 * swelling))
                * Math.min(1, 0.3f + leftM / taperM);
        knots.add(new Knot(uM, vM, widthM));
        driftRad = 0.96f * driftRad + dice.normal(0.11);
        kinkRad = dice.chance(kinkChance) ? dice.normal(jaggednessRad) : kinkRad;
        swell = 0.92f * swell + dice.normal(0.35 * swelling);
        double stepRad = headingRad + driftRad + kinkRad + dice.normal(0.4 * jaggednessRad);
        uM += (float) (stepM * Math.cos(stepRad));
        vM += (float) (stepM * Math.sin(stepRad));
      }
      return knots;
    }
  }

  /** The damp halo and the lit lip that often go with a crack but are not part of it. */
  List<Mark> surroundings(Dice dice, Rgb cement, float grainM) {
    List<Mark> marks = new ArrayList<>();
    Stroke trunk = branches.get(0);
    if (dice.chance(0.35)) {
      marks.add(
          new Mark(
              trunk.widened(1.3f, grainM * dice.between(5, 22)),
              cement.times(dice.between(0.4, 1.3)),
              dice.between(0.2, 0.55),
              1));
    }
    if (dice.chance(0.45)) {
      float lipM = 2 * grainM + 0.3f * trunk.knots().get(trunk.knots().size() / 2).widthM();
      marks.add(
          new Mark(
              trunk.shifted(dice.around(lipM), dice.around(lipM)),
              cement.times(1.4f),
              darkness * dice.between(0.2, 0.8),
              0));
    }
    return marks;
  }

  /** The white deposit that seepage leaves along it. */
  Mark calcite(Dice dice, Rgb cement, float grainM) {
    return new Mark(
        branches.get(0).widened(1, grainM * dice.scale(2, 10)),
        cement.towards(Rgb.grey(1), 0.6f),
        dice.between(0.2, 0.7),
        dice.between(0, 1));
  }

  /** The same, with silt that closes it here and there. */
  Crack silted(float amount) {
    return new Crack(branches, darkness, shoulder, Math.max(patchiness, amount));
  }

  void labelBand(Canvas canvas, Brush brush, PlaneView view, float widthM) {
    brush.draw(
        view,
        branches.stream().map(branch -> branch.widened(1, widthM / 12).atLeast(widthM)).toList(),
        (pixel, hit, coverage, inset) -> {
          if (inset >= 0) {
            canvas.label(pixel, CrackClass.CRACK);
          }
        });
  }

  void draw(Canvas canvas, Brush brush, PlaneView view, Swatch debris) {
    brush.draw(
        view,
        branches,
        (pixel, hit, coverage, inset) -> {
          float depth = 0.45f + 0.55f * Shading.unit(inset / shoulder);
          float loss = darkness * depth * (1 + patchiness * debris.at(hit.uM, hit.vM));
          canvas.shade(pixel, 1 - coverage * Math.min(loss, 0.97f));
          if (inset >= 0 && coverage >= MIN_LABELLED_COVERAGE) {
            canvas.label(pixel, CrackClass.CRACK);
          }
        });
  }
}
