package dev.wrasse.scenes.dam;

import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import java.util.ArrayList;
import java.util.List;

/** Dark things that are not cracks and don't follow the wall's lines: holes, cables, lettering. */
final class Clutter {
  private final Dice dice;
  private final Rgb cement;
  private final float grainM;
  private final float reachM;
  private final List<Mark> marks = new ArrayList<>();

  private Clutter(Dice dice, Rgb cement, float grainM, float reachM) {
    this.dice = dice;
    this.cement = cement;
    this.grainM = grainM;
    this.reachM = reachM;
  }

  /** Hairlines often run through a hole, so some holes are put on {@code hairlines}. */
  static List<Mark> scatter(
      Dice dice, Rgb cement, float grainM, float reachM, List<Crack> hairlines) {
    Clutter clutter = new Clutter(dice, cement, grainM, reachM);
    float shade = dice.between(0.1, 0.8);
    for (int blot = dice.chance(0.5) ? (int) dice.scale(1, 40) : 0; blot > 0; blot--) {
      clutter.blot(dice.around(reachM), dice.around(reachM), dice.scale(2, 12), shade);
    }
    if (dice.chance(0.2)) {
      clutter.blot(dice.around(reachM), dice.around(reachM), dice.between(12, 35), shade / 2);
    }
    for (int stain = dice.chance(0.2) ? dice.count(1, 3) : 0; stain > 0; stain--) {
      clutter.stain();
    }
    for (Crack crack : hairlines) {
      for (int blot = dice.chance(0.4) ? dice.count(1, 4) : 0; blot > 0; blot--) {
        Stroke.Knot at = dice.oneOf(crack.branches().get(0).knots());
        clutter.blot(at.uM(), at.vM(), dice.scale(5, 45), dice.between(0.1, 0.8));
      }
    }
    for (int cable = dice.chance(0.1) ? dice.count(1, 2) : 0; cable > 0; cable--) {
      clutter.cable();
    }
    for (int scratch = dice.chance(0.35) ? dice.count(1, 8) : 0; scratch > 0; scratch--) {
      clutter.scratch();
    }
    if (dice.chance(0.08)) {
      clutter.lettering();
    }
    if (dice.chance(0.15)) {
      clutter.ledge();
    }
    return clutter.marks;
  }

  /** Where the face ends or turns: a straight edge, with shadow, a gap or another face beyond. */
  private void ledge() {
    float widthM = grainM * dice.scale(20, 200);
    float headingRad = dice.angleRad();
    Stroke band =
        Stroke.arc(
            dice.around(reachM) - 2 * reachM * (float) Math.cos(headingRad),
            dice.around(reachM) - 2 * reachM * (float) Math.sin(headingRad),
            headingRad,
            0,
            4 * reachM,
            2,
            along -> widthM);
    if (dice.chance(0.5)) {
      marks.add(
          new Mark(
              band.widened(1, grainM * dice.scale(2, 16)),
              cement.times(dice.between(0.1, 1.6)),
              dice.between(0.5, 1),
              0));
    }
    marks.add(
        new Mark(
            band,
            cement.times(dice.scale(0.03, 1.5)),
            dice.between(0.7, 1),
            dice.sometimes(0.3, 0.3)));
  }

  /** A ragged hole or stain. */
  private void blot(float uM, float vM, float sizeGrains, float shade) {
    float sizeM = grainM * sizeGrains;
    Rgb colour = cement.times(Math.min(0.85f, shade * dice.between(0.7, 1.4)));
    for (int lobe = dice.count(2, 6); lobe > 0; lobe--) {
      float widthM = sizeM * dice.between(0.25, 0.7);
      Stroke stroke =
          Stroke.arc(
              uM + dice.normal(0.2 * sizeM),
              vM + dice.normal(0.2 * sizeM),
              dice.angleRad(),
              dice.around(2),
              sizeM * dice.between(0.3, 1),
              4,
              along -> widthM * (1.1 - 0.8 * along) * dice.between(0.7, 1.2));
      marks.add(new Mark(stroke, colour, dice.between(0.7, 1), 0));
    }
  }

  /** Silt, algae or shadow: broad, with an edge as ragged as a crack's. */
  private void stain() {
    float widthM = grainM * dice.scale(25, 110);
    float ragged = dice.sometimes(0.7, 1);
    Rgb colour = cement.times(dice.between(0.42, 0.8));
    Stroke body =
        Stroke.arc(
            dice.around(reachM),
            dice.around(reachM),
            dice.angleRad(),
            dice.around(3),
            widthM * dice.between(0.5, 4),
            12,
            along -> widthM * (1 + dice.around(0.4 * ragged)));
    marks.add(new Mark(body, colour, 1, 0));
    for (int lobe = (int) (80 * ragged); lobe > 0; lobe--) {
      Stroke.Knot at = dice.oneOf(body.knots());
      float lobeM = widthM * dice.scale(0.06, 0.4);
      marks.add(
          new Mark(
              Stroke.arc(
                  at.uM(),
                  at.vM(),
                  dice.angleRad(),
                  0,
                  widthM * dice.between(0.4, 0.7),
                  1,
                  along -> lobeM),
              colour,
              1,
              0));
    }
  }

  /** A rope, tether or moulding: long and dark like a crack, but smooth. */
  private void cable() {
    float widthM = grainM * dice.scale(2, 22);
    float swell = dice.sometimes(0.5, 0.6);
    Stroke stroke =
        Stroke.arc(
            dice.around(reachM),
            dice.around(reachM),
            dice.angleRad(),
            dice.normal(1.6),
            reachM * dice.between(0.8, 3),
            32,
            along -> widthM * (1 - swell + swell * Math.sin(Math.PI * along)));
    marks.add(new Mark(stroke, cement.times(dice.between(0.05, 0.5)), 1, dice.sometimes(0.4, 1)));
    if (dice.chance(0.8)) {
      Rgb lit =
          dice.chance(0.5)
              ? cement.times(dice.between(1, 1.4))
              : Rgb.hsv(dice.between(0, 1), dice.between(0, 0.9), dice.between(0.2, 0.9));
      marks.add(new Mark(stroke.shifted(dice.around(widthM), dice.around(widthM)), lit, 1, 0));
    }
  }

  private void scratch() {
    float widthM = grainM * dice.scale(0.5, 2.5);
    Stroke stroke =
        Stroke.arc(
            dice.around(reachM),
            dice.around(reachM),
            dice.chance(0.6)
                ? (float) Math.PI / 2 * dice.count(0, 3) + dice.normal(0.04)
                : dice.angleRad(),
            dice.normal(0.1),
            grainM * dice.scale(15, 250),
            12,
            along -> widthM * dice.between(0.3, 1.3));
    Rgb rust = Rgb.hsv(0.07f, dice.between(0.3, 0.7), dice.between(0.25, 0.6));
    Rgb colour = dice.chance(0.3) ? rust : cement.times(dice.between(0.3, 1.4));
    marks.add(new Mark(stroke, colour, dice.between(0.3, 0.9), 0));
  }

  /** A row of glyphs, as painted on a wall or burnt into video. */
  private void lettering() {
    float heightM = grainM * dice.scale(8, 30);
    float widthM = heightM * dice.between(0.08, 0.2);
    Rgb ink = Rgb.hsv(dice.between(0, 1), dice.sometimes(0.5, 1), dice.between(0, 1));
    float vM = dice.around(0.7 * reachM);
    float uM = dice.between(-reachM, 0);
    for (int glyph = dice.count(4, 20); glyph > 0; glyph--, uM += 0.75f * heightM) {
      for (int stroke = dice.count(0, 3); stroke > 0; stroke--) {
        boolean upright = dice.chance(0.6);
        Stroke line =
            Stroke.arc(
                uM + (upright ? dice.count(0, 1) * heightM / 2 : 0),
                vM + (upright ? 0 : dice.count(0, 2) * heightM / 2),
                upright ? (float) Math.PI / 2 : 0,
                dice.chance(0.3) ? dice.around(4) : 0,
                upright ? heightM : heightM / 2,
                5,
                along -> widthM);
        marks.add(new Mark(line, ink, 1, 0));
      }
    }
  }
}
