package dev.wrasse.scenes.dam;

import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import java.util.ArrayList;
import java.util.List;

/** Level courses of blocks, with a joint's corner at the origin. */
record Brickwork(float courseM, float blockM, float mortarM, float grainM, float reachM) {
  static Brickwork draw(Dice dice, float grainM, float reachM) {
    float courseM = grainM * dice.scale(25, 200);
    return new Brickwork(
        courseM, courseM * dice.between(2, 3.2), courseM * dice.between(0.1, 0.24), grainM, reachM);
  }

  List<Mark> marks(Dice dice, Rgb cement) {
    Rgb brick =
        dice.chance(0.75)
            ? Rgb.hsv(dice.between(0, 0.1), dice.between(0.25, 0.75), dice.between(0.35, 0.8))
            : cement;
    Rgb mortar =
        Rgb.hsv(
            0.12f,
            dice.between(0, 0.35),
            dice.chance(0.8) ? dice.between(0.55, 0.95) : dice.between(0.3, 0.55));
    float shadow = dice.sometimes(0.6, 0.6);
    float ragged = dice.between(0.05, 0.3);
    List<Mark> faces = new ArrayList<>();
    List<Mark> joints = new ArrayList<>();
    int rows = (int) (reachM / courseM) + 1;
    int columns = (int) (reachM / blockM) + 1;
    for (int row = -rows; row <= rows; row++) {
      for (int column = -columns; column <= columns; column++) {
        float uM = (column + Math.floorMod(row, 2) / 2f) * blockM;
        float vM = row * courseM;
        Stroke face = Stroke.arc(uM, vM + courseM / 2, 0, 0, blockM, 1, along -> courseM);
        faces.add(new Mark(face, brick.times(dice.between(0.8, 1.15)), dice.between(0.4, 0.6), 0));
        Stroke bed =
            Stroke.arc(uM, vM, 0, 0, blockM, 12, along -> mortarM * (1 + dice.around(ragged)));
        Stroke head =
            Stroke.arc(
                uM,
                vM,
                (float) Math.PI / 2,
                0,
                courseM,
                5,
                along -> mortarM * (1 + dice.around(ragged)));
        joints.add(new Mark(bed.shifted(0, -0.2f * mortarM), cement.times(0.2f), shadow, 0));
        joints.add(new Mark(bed, mortar, 0.8f, 0));
        joints.add(new Mark(head, mortar, 0.8f, 0));
      }
    }
    faces.addAll(joints);
    return faces;
  }

  /** Masonry parts along its mortar, so its cracks run straight and step from course to course. */
  Crack steppedCrack(Dice dice) {
    float widthM = Math.max(1.5f * grainM, mortarM * dice.scale(0.12, 1.1));
    float sideM = dice.around((mortarM - widthM) / 2);
    float wobbleM = grainM * dice.between(0.2, 1.2);
    List<Stroke> halves = new ArrayList<>();
    for (int way : List.of(-1, 1)) {
      List<Stroke.Knot> knots = new ArrayList<>();
      float uM = sideM;
      float vM = sideM;
      for (int leg = way > 0 ? 0 : 1; Math.max(Math.abs(uM), Math.abs(vM)) < reachM; leg++) {
        boolean upright = leg % 2 == 0;
        float lengthM =
            upright
                ? way * courseM
                : (dice.chance(0.75) ? way : -way) * blockM * dice.oneOf(List.of(0.5f, 0.5f, 1.5f));
        float legWidthM = widthM * dice.between(0.5, 1.3);
        int pieces = 1 + (int) (Math.abs(lengthM) / (6 * grainM));
        for (int piece = 0; piece < pieces; piece++) {
          knots.add(
              new Stroke.Knot(
                  uM + dice.normal(wobbleM),
                  vM + dice.normal(wobbleM),
                  legWidthM * dice.between(0.8, 1.2)));
          uM += upright ? 0 : lengthM / pieces;
          vM += upright ? lengthM / pieces : 0;
        }
      }
      halves.add(new Stroke(knots));
    }
    return new Crack(
        halves, dice.between(0.65, 0.97), dice.between(0.05, 0.4), dice.between(0.02, 0.15));
  }
}
