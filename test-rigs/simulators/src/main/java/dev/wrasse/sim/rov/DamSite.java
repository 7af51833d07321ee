package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Water;
import dev.wrasse.scenes.dam.Crack;
import dev.wrasse.scenes.dam.Plant;
import dev.wrasse.scenes.dam.Wall;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** A test wall with one crack through the face's origin, and plants standing off it. */
public record DamSite(Face face, Wall wall) {
  public static final double CRACK_WIDTH_M = 0.014;

  private static final float GRAIN_M = 0.0035f;

  /** A vertical wall whose crack is 8 m down, facing no particular compass point. */
  public static DamSite draw(long seed) {
    Dice dice = Split.TEST.dice(seed);
    Wall wall =
        Wall.sound(dice, Split.TEST.textures(), GRAIN_M, 3)
            .with(
                Crack.through(
                    dice, 0, 0, dice.between(0.9, 2.2), 1.7f, (float) CRACK_WIDTH_M, GRAIN_M))
            .with(Plant.rootedAt(dice, 0.22f, 0.75f, 0.22f, 0.7f, 0.028f))
            .with(Plant.rootedAt(dice, -0.8f, 0.6f, 0.12f, 0.9f, 0.03f));
    return new DamSite(new Face(new Vector3D(3, 2, 8), Math.toRadians(35), 90), wall);
  }

  /** Square on to the crack, where a pilot would stop to start a mission. */
  public Pose standOff(double distanceM) {
    return Pose.level(face.toWorld(new Vector3D(0, distanceM, 0)), face.facingRad());
  }

  public LabelledPicture photograph(Pinhole camera, Pose pose, long frameSeed) {
    return Water.RESERVOIR.photograph(
        wall.view(camera, inWallAxes(face, pose)), Split.TEST.textures(), 1, frameSeed);
  }

  /** A pose as the scene generator takes it. */
  public static Pose inWallAxes(Face face, Pose pose) {
    return Pose.of(
            face.originM(),
            new Rotation(Vector3D.PLUS_I, Vector3D.PLUS_J, face.along(), face.normal()))
        .relative(pose);
  }
}
