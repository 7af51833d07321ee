package dev.wrasse.scenes.dam;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Water;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Single pictures of random walls from random poses, in air and in water. */
public final class WallSnapshots {
  private WallSnapshots() {}

  public static LabelledPicture draw(Split split, long seed, Size size) {
    Dice dice = split.dice(seed);
    float rangeM = dice.between(0.5, 2.2);
    Pinhole camera = new Pinhole(size, size.width() * dice.between(0.9, 2.5));
    float grainM = (float) (rangeM / camera.focalPx());
    float halfViewM = grainM * Math.max(size.width(), size.height()) / 2;
    boolean submerged = dice.chance(0.45);

    // A zoom on the surface's detail stands in for close-ups and coarse finishes.
    float detailM = grainM * (dice.chance(0.2) ? dice.between(1.3, 2.5) : 1);
    Wall wall = Wall.sound(dice, split.textures(), detailM, 1.4f * halfViewM);
    for (int cracks = dice.chance(0.12) ? 0 : dice.chance(0.75) ? 1 : 2; cracks > 0; cracks--) {
      float widthM =
          dice.chance(0.08) ? grainM * dice.between(25, 70) : detailM * dice.scale(1.3, 16);
      Crack crack =
          Crack.through(
              dice,
              dice.around(0.7 * halfViewM),
              dice.around(0.7 * halfViewM),
              dice.angleRad(),
              8 * widthM + halfViewM * dice.between(1.2, 5),
              widthM,
              detailM);
      wall = wall.with(crack).with(crack.surroundings(dice, wall.concrete().colour(), detailM));
    }
    for (int plants = dice.chance(submerged ? 0.6 : 0.08) ? dice.count(1, 3) : 0;
        plants > 0;
        plants--) {
      wall =
          wall.with(
              Plant.rootedAt(
                  dice,
                  dice.around(halfViewM),
                  halfViewM * dice.between(0, 1.3),
                  rangeM * dice.between(0.05, 0.35),
                  halfViewM * dice.between(0.7, 2.5),
                  grainM * dice.scale(2.5, 18)));
    }
    Canvas canvas = wall.view(camera, lookingAtOrigin(dice, rangeM));
    Water water = submerged ? Water.random(dice, 1) : Water.air(dice);
    return water.photograph(canvas, split.textures(), dice.seed(), dice.seed());
  }

  private static Pose lookingAtOrigin(Dice dice, float rangeM) {
    double yawRad = -Math.PI / 2 + (dice.chance(0.35) ? dice.around(1.05) : dice.normal(0.1));
    Pose aim =
        new Pose(
            Vector3D.ZERO,
            yawRad,
            dice.normal(0.15),
            dice.chance(0.3) ? dice.angleRad() : dice.normal(0.05));
    return aim.carry(Pose.level(new Vector3D(-rangeM, 0, 0), 0));
  }
}
