package dev.wrasse.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.dam.Crack;
import dev.wrasse.scenes.dam.Plant;
import dev.wrasse.scenes.dam.Stroke;
import dev.wrasse.scenes.dam.Wall;
import dev.wrasse.scenes.dam.WallSnapshots;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.Rotor;
import dev.wrasse.scenes.turbine.RotorScene;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenesTest {
  private static final Size SIZE = new Size(320, 240);
  private static final Water CLEAR = new Water(Rgb.grey(0), Rgb.grey(0), 0, 0, 0, 0, 0.4f, 0);
  private static final Pinhole CAMERA = new Pinhole(SIZE, 400);

  private static Mask labels(Wall wall, Pose pose) {
    return CLEAR.photograph(wall.view(CAMERA, pose), Split.TEST.textures(), 1, 1).labels();
  }

  private static Pose orbit(double offNormalDeg, double rangeM) {
    return Pose.level(Vector3D.ZERO, Math.toRadians(offNormalDeg - 90))
        .carry(Pose.level(new Vector3D(-rangeM, 0, 0), 0));
  }

  private static Wall withUprightCrack() {
    Stroke line =
        new Stroke(
            IntStream.rangeClosed(-10, 10)
                .mapToObj(i -> new Stroke.Knot(0, i / 10f, 0.05f))
                .toList());
    return Wall.sound(Split.TEST.dice(1), Split.TEST.textures(), 0.003f, 1)
        .with(new Crack(List.of(line), 0.9f, 0.1f, 0));
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 20", "0, 2, 10", "60, 1, 10"})
  void aCracksLabelIsAsWideAsPerspectiveSays(double offNormalDeg, double rangeM, int widthPx) {
    Mask mask = labels(withUprightCrack(), orbit(offNormalDeg, rangeM));

    assertThat(
            IntStream.range(0, SIZE.width())
                .filter(x -> mask.at(x, 120) == CrackClass.CRACK)
                .count())
        .isEqualTo(widthPx);
  }

  @Test
  void aPlantStandsOffTheWallSoAnotherViewSeesBehindIt() {
    Stroke stem =
        new Stroke(List.of(new Stroke.Knot(0, -0.3f, 0.06f), new Stroke.Knot(0, 0.3f, 0.06f)));
    Wall wall =
        withUprightCrack().with(new Plant(0.3f, List.of(new Plant.Leaf(stem, Rgb.grey(0.2f)))));

    assertThat(labels(wall, orbit(0, 1.5)).at(160, 120)).isEqualTo(CrackClass.OCCLUDER);
    assertThat(labels(wall, orbit(40, 1.5)).at(160, 120)).isEqualTo(CrackClass.CRACK);
  }

  @Test
  void aSeedFixesASceneAndTheSplitsShareNone() {
    assertThat(WallSnapshots.draw(Split.TEST, 5, SIZE).picture().bgr())
        .isEqualTo(WallSnapshots.draw(Split.TEST, 5, SIZE).picture().bgr())
        .isNotEqualTo(WallSnapshots.draw(Split.TRAINING, 5, SIZE).picture().bgr());
    assertThat(Split.TEST.textures().clouds().at(7))
        .isNotEqualTo(Split.TRAINING.textures().clouds().at(7));
  }

  private static RotorScene rotor() {
    Dice dice = Split.TEST.dice(1);
    return new RotorScene(
        Split.TEST,
        dice,
        new Rotor(Split.TEST, dice, List.of(0f, 0.6f, 0f)),
        Framing.whole(SIZE),
        Canvas.of(new Picture(SIZE, new byte[3 * SIZE.pixels()]), 3),
        CLEAR);
  }

  @Test
  void blurIsTheMeanOfTheSharpFramesItSweeps() {
    RotorScene scene = rotor();
    double[] mean = new double[3 * SIZE.pixels()];
    for (int step = 0; step < 40; step++) {
      byte[] sharp = scene.frame(355 + (step + 0.5) / 4, 0, 1).picture().bgr();
      Arrays.setAll(mean, i -> mean[i] + Byte.toUnsignedInt(sharp[i]) / 40.0);
    }

    assertThat(mismatch(scene.frame(0, 10, 1).picture(), mean)).isLessThan(0.002);
    assertThat(mismatch(scene.frame(0, 0, 1).picture(), mean)).isGreaterThan(0.01);
  }

  /** One less the correlation, which auto-exposure does not change. */
  private static double mismatch(Picture picture, double[] other) {
    double[] levels =
        IntStream.range(0, other.length)
            .mapToDouble(i -> Byte.toUnsignedInt(picture.bgr()[i]))
            .toArray();
    return 1 - MathArrays.cosAngle(levels, other);
  }

  @Test
  void aRotorsStatedCoverMatchesItsLabels() {
    RotorScene scene = rotor();
    int[] counts = scene.frame(0, 8, 1).labels().histogram();
    double cover = scene.coverByBlade().get(1);

    assertThat(scene.coverByBlade()).containsExactly(0.0, cover, 0.0);
    assertThat(
            (double) counts[BladeClass.ATTACHMENT]
                / (counts[BladeClass.ATTACHMENT] + counts[BladeClass.BLADE]))
        .isCloseTo(cover / 3, within(0.03));
  }
}
