package dev.wrasse.scenes.dam;

import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import java.util.ArrayList;
import java.util.List;

/** Draws the things on a wall that a careless eye would take for cracks. */
final class Marks {
  private static final float PIECE_GRAINS = 24;

  private final Dice dice;
  private final Rgb cement;
  private final float grainM;
  private final float reachM;
  private final List<Mark> marks = new ArrayList<>();

  private Marks(Dice dice, Rgb cement, float grainM, float reachM) {
    this.dice = dice;
    this.cement = cement;
    this.grainM = grainM;
    this.reachM = reachM;
  }

  /** Marks for the square that reaches {@code reachM} each way from the origin. */
  static List<Mark> scatter(Dice dice, Rgb cement, float grainM, float reachM) {
    Marks wall = new Marks(dice, cement, grainM, reachM);
    float plumbRad = dice.normal(0.04);
    if (!dice.chance(0.1)
        && dice.chance(0.4)) { // Two draws, or every fixed test wall would change.
      wall.formwork(plumbRad + (dice.chance(0.5) ? 0 : (float) Math.PI / 2));
    }
    if (dice.chance(0.25)) {
      wall.joint(plumbRad + (dice.chance(0.5) ? 0 : (float) Math.PI / 2));
    }
    wall.pits();
    wall.paintAndShadows();
    return wall.marks;
  }

  /** How many of a thing to draw, given its number on a square 256 grains wide. */
  private int perPatch(double density) {
    double patches = 2 * reachM / (256 * grainM);
    return (int) (density * patches * patches + dice.between(0, 1));
  }

  private Stroke line(
      float headingRad,
      float offsetM,
      float startM,
      float lengthM,
      float widthM,
      float raggedness) {
    float cos = (float) Math.cos(headingRad);
    float sin = (float) Math.sin(headingRad);
    int pieces = 1 + (int) (lengthM / (PIECE_GRAINS * grainM));
    return Stroke.arc(
        startM * cos - offsetM * sin,
        startM * sin + offsetM * cos,
        headingRad,
        0,
        lengthM,
        pieces,
        along -> widthM * (1 + dice.around(raggedness)));
  }

  private Stroke rightAcross(float headingRad, float offsetM, float widthM, float raggedness) {
    return line(headingRad, offsetM, -reachM, 2 * reachM, widthM, raggedness);
  }

  private void formwork(float headingRad) {
    float boardM = grainM * dice.between(40, 220);
    for (float offsetM = -reachM + dice.between(0, boardM); offsetM < reachM; offsetM += boardM) {
      float widthM = grainM * dice.scale(0.8, 5);
      Stroke seam = rightAcross(headingRad, offsetM, widthM, 0.5f);
      marks.add(
          new Mark(
              rightAcross(headingRad, offsetM + boardM / 2, boardM, 0),
              cement.times(dice.between(0.6, 1.3)),
              dice.between(0, 0.3),
              0));
      marks.add(
          new Mark(seam.shifted(widthM, widthM), cement.times(1.4f), dice.sometimes(0.5, 0.6), 0));
      marks.add(new Mark(seam, cement.times(dice.between(0.15, 0.6)), dice.between(0.2, 0.85), 0));
    }
  }

  private void joint(float headingRad) {
    Stroke joint =
        rightAcross(headingRad, dice.around(0.7 * reachM), grainM * dice.scale(3, 18), 0.08f);
    marks.add(
        new Mark(
            joint.widened(2, 0),
            cement.times(dice.between(0.6, 1.4)),
            0.6f,
            dice.sometimes(0.5, 1)));
    marks.add(new Mark(joint, cement.times(dice.between(0.05, 0.5)), dice.between(0.6, 1), 0));
  }

  private void pits() {
    float largestM = grainM * dice.scale(2.5, 18);
    float darkest = dice.between(0.1, 0.6);
    for (int pit = perPatch(dice.scale(2, 400) * 3 * grainM / largestM); pit > 0; pit--) {
      float widthM = dice.scale(grainM, largestM);
      Stroke hollow =
          Stroke.arc(
              dice.around(reachM),
              dice.around(reachM),
              dice.angleRad(),
              dice.around(3),
              widthM * dice.scale(0.3, 2.5),
              2,
              along -> widthM * dice.between(0.5, 1.1));
      Rgb colour =
          dice.chance(0.25)
              ? Rgb.hsv(dice.between(0.03, 0.15), dice.between(0, 0.5), dice.between(0.6, 1))
              : cement.times(dice.between(darkest, 0.7));
      marks.add(new Mark(hollow, colour, dice.between(0.5, 1), 0));
    }
  }

  private void paintAndShadows() {
    for (int mark = perPatch(dice.sometimes(0.4, 1.5)); mark > 0; mark--) {
      boolean shadow = dice.chance(0.5);
      float widthM = grainM * (shadow ? dice.scale(25, 120) : dice.scale(2, 40));
      Stroke sweep =
          Stroke.arc(
              dice.around(reachM),
              dice.around(reachM),
              dice.angleRad(),
              dice.chance(0.5) ? 0 : dice.around(5),
              grainM * dice.between(30, 300),
              8,
              along -> widthM);
      marks.add(
          shadow
              ? new Mark(sweep, cement.times(0.1f), dice.between(0.2, 0.75), dice.sometimes(0.7, 1))
              : new Mark(
                  sweep,
                  Rgb.hsv(dice.between(0, 1), dice.sometimes(0.5, 0.9), dice.between(0.6, 1)),
                  dice.between(0.3, 1),
                  0));
    }
  }
}
