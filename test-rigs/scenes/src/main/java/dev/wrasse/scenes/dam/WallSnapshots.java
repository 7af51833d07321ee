package dev.wrasse.scenes.dam;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Textures;
import dev.wrasse.scenes.Water;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Single pictures of random walls from random poses, in air and in water. */
public final class WallSnapshots {
  /** A finer label would break into dots, and could not be seen on an overlay. */
  private static final float MIN_LABEL_PX = 4.5f;

  private final Dice dice;
  private final Textures textures;
  private final float grainM;
  private final float halfViewM;

  private WallSnapshots(Dice dice, Textures textures, float grainM, float halfViewM) {
    this.dice = dice;
    this.textures = textures;
    this.grainM = grainM;
    this.halfViewM = halfViewM;
  }

  public static LabelledPicture draw(Split split, long seed, Size size) {
    Dice dice = split.dice(seed);
    float rangeM = dice.between(0.5, 2.2);
    Pinhole camera = new Pinhole(size, size.width() * dice.between(0.9, 2.5));
    float grainM = (float) (rangeM / camera.focalPx());
    WallSnapshots walls =
        new WallSnapshots(
            dice, split.textures(), grainM, grainM * Math.max(size.width(), size.height()) / 2);
    float kind = dice.between(0, 1);
    Wall wall = kind < 0.19 ? walls.masonry() : kind < 0.45 ? walls.fairFaced() : walls.weathered();
    boolean submerged = dice.chance(kind < 0.45 ? 0.2 : 0.55);
    for (int plants = dice.chance(submerged ? 0.6 : 0.08) ? dice.count(1, 3) : 0;
        plants > 0;
        plants--) {
      wall = wall.with(walls.plant(rangeM));
    }
    Canvas canvas = wall.view(camera, walls.lookingNearOrigin(rangeM), MIN_LABEL_PX * grainM);
    Water water = submerged ? Water.random(dice, dice.chance(0.3) ? 1.8f : 1) : Water.air(dice);
    return water.photograph(canvas, split.textures(), dice.seed(), dice.seed());
  }

  private Wall weathered() {
    // A zoom on the surface's detail stands in for close-ups and coarse finishes.
    float detailM = grainM * (dice.chance(0.35) ? dice.between(1.3, 3) : 1);
    Wall wall = Wall.sound(dice, textures, detailM, 1.4f * halfViewM, 1);
    Rgb cement = wall.concrete().colour();
    for (int cracks = crackCount(); cracks > 0; cracks--) {
      float widthM =
          dice.chance(0.11) ? grainM * dice.between(25, 80) : detailM * dice.scale(1.5, 14);
      Crack crack = crack(widthM, detailM);
      // A wide, pale band is a stain. A crack that wide is deep, and so dark.
      crack =
          widthM > 20 * grainM
              ? new Crack(
                  crack.branches(),
                  dice.between(0.78, 0.97),
                  crack.shoulder() / 2,
                  crack.patchiness())
              : crack;
      wall = wall.with(crack).with(crack.surroundings(dice, cement, detailM));
    }
    for (int hairlines = dice.chance(0.2) ? dice.count(1, 3) : 0; hairlines > 0; hairlines--) {
      wall = withHairline(wall, dice.between(0.9, 2));
    }
    return wall.with(Clutter.scatter(dice, cement, detailM, halfViewM, List.of()));
  }

  /** As smooth as its formwork left it, so that cracks finer than a pixel show. */
  private Wall fairFaced() {
    Wall wall = Wall.sound(dice, textures, grainM, 1.4f * halfViewM, dice.scale(0.15, 0.6));
    for (int cracks = crackCount(); cracks > 0; cracks--) {
      wall = withHairline(wall, dice.scale(0.3, 1.8));
    }
    return wall.with(
        Clutter.scatter(dice, wall.concrete().colour(), grainM, halfViewM, wall.cracks()));
  }

  private Wall withHairline(Wall wall, float widthPx) {
    Crack crack =
        crack(grainM * widthPx, grainM * dice.scale(1, 3)).silted(dice.sometimes(0.4, 0.55));
    Rgb cement = wall.concrete().colour();
    return wall.with(crack)
        .with(
            dice.chance(0.15)
                ? List.of(crack.calcite(dice, cement, grainM))
                : dice.chance(0.3) ? crack.surroundings(dice, cement, grainM) : List.of());
  }

  private Wall masonry() {
    Brickwork bricks = Brickwork.draw(dice, grainM, 2 * halfViewM);
    Concrete face = new Concrete(dice, textures, grainM * dice.between(1, 2), 1.6f);
    Wall wall =
        new Wall(
            face,
            bricks.marks(dice, face.colour()),
            List.of(),
            List.of(),
            textures.rough().lay(dice, grainM * dice.scale(0.8, 3)));
    if (dice.chance(0.15)) {
      return wall;
    }
    return wall.with(
        dice.chance(0.65)
            ? bricks.steppedCrack(dice)
            : crack(grainM * dice.scale(1.5, 16), grainM * dice.between(1, 3)));
  }

  private int crackCount() {
    return dice.chance(0.12) ? 0 : dice.chance(0.7) ? 1 : 2;
  }

  private Crack crack(float widthM, float detailM) {
    return Crack.through(
        dice,
        dice.around(0.7 * halfViewM),
        dice.around(0.7 * halfViewM),
        dice.angleRad(),
        8 * widthM + halfViewM * dice.between(1.2, 5),
        widthM,
        detailM);
  }

  private Plant plant(float rangeM) {
    return Plant.rootedAt(
        dice,
        dice.around(halfViewM),
        halfViewM * dice.between(0, 1.3),
        rangeM * dice.between(0.05, 0.35),
        halfViewM * dice.between(0.7, 2.5),
        grainM * dice.scale(2.5, 26));
  }

  private Pose lookingNearOrigin(float rangeM) {
    double yawRad = -Math.PI / 2 + (dice.chance(0.35) ? dice.around(1.05) : dice.normal(0.1));
    Vector3D aimM = new Vector3D(dice.around(0.4 * halfViewM), 0, dice.around(0.4 * halfViewM));
    Pose aim =
        new Pose(
            aimM,
            yawRad,
            dice.normal(0.15),
            dice.chance(0.3) ? dice.angleRad() : dice.normal(0.05));
    return aim.carry(Pose.level(new Vector3D(-rangeM, 0, 0), 0));
  }
}
