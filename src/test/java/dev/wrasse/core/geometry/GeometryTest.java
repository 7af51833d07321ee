package dev.wrasse.core.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.picture.Size;
import dev.wrasse.core.vehicle.PoseHistory;
import java.util.List;
import java.util.Random;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

class GeometryTest {
  private final Random random = new Random(1);

  private Pose anyPose() {
    return new Pose(
        new Vector3D(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()),
        random.nextDouble(-3, 3),
        random.nextDouble(-0.7, 0.7),
        random.nextDouble(-3, 3));
  }

  @Test
  void yawTurnsRightAndPitchLooksUp() {
    assertThat(
            new Pose(Vector3D.ZERO, Math.PI / 2, 0, 0)
                .attitude()
                .applyTo(Vector3D.PLUS_I)
                .distance(Vector3D.PLUS_J))
        .isLessThan(1e-12);
    assertThat(new Pose(Vector3D.ZERO, 2, 0.5, 0).attitude().applyTo(Vector3D.PLUS_I).getZ())
        .isCloseTo(-Math.sin(0.5), within(1e-12));
  }

  @Test
  void relativeUndoesCarry() {
    for (int trial = 0; trial < 500; trial++) {
      Pose body = anyPose();
      Pose mounted = anyPose();
      Pose back = body.relative(body.carry(mounted));
      assertThat(back.positionM().distance(mounted.positionM())).isLessThan(1e-9);
      assertThat(Rotation.distance(back.attitude(), mounted.attitude())).isLessThan(1e-6);
    }
  }

  @Test
  void aDistortedLensProjectsItsOwnRaysBack() {
    Lens lens =
        new Lens(
            Pinhole.withFieldOfView(new Size(1920, 1080), 80),
            12,
            -7,
            List.of(-0.15, 0.03, 0.001, -0.002, 0.0));
    for (int trial = 0; trial < 500; trial++) {
      Spot spot = new Spot(random.nextDouble(), random.nextDouble());
      Spot back = lens.project(lens.ray(spot));
      assertThat(1920 * Math.hypot(back.across() - spot.across(), back.down() - spot.down()))
          .isLessThan(0.01);
    }
  }

  @Test
  void anEmbankmentLeansAwayFromTheWater() {
    Face facingNorth = new Face(new Vector3D(0, 0, 5), 0, 30);

    assertThat(facingNorth.clearanceM(new Vector3D(0, 0, 4)))
        .isCloseTo(Math.cos(Math.toRadians(30)), within(1e-12));
    assertThat(
            facingNorth.downSlope().distance(new Vector3D(-Math.cos(Math.toRadians(30)), 0, 0.5)))
        .isLessThan(1e-12);
    assertThat(facingNorth.azimuthDeg(new Vector3D(-1, 1, 5))).isCloseTo(45, within(1e-9));
    assertThat(facingNorth.rangeM(new Vector3D(-1, 0, 4), Vector3D.MINUS_I)).isInfinite();
  }

  @Test
  void aLateReadingGetsThePoseOfItsOwnTimeEvenAcrossSouth() {
    PoseHistory history = new PoseHistory();
    history.add(1, Pose.level(Vector3D.ZERO, 3.1));
    history.add(2, Pose.level(Vector3D.PLUS_I, -3.1));

    assertThat(history.at(1.25).orElseThrow().positionM().getX()).isEqualTo(0.25);
    assertThat(Math.abs(history.at(1.5).orElseThrow().yawRad())).isCloseTo(Math.PI, within(1e-9));
    assertThat(history.at(0.5)).isEmpty();
  }
}
