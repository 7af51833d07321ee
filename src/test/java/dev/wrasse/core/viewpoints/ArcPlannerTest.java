package dev.wrasse.core.viewpoints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Face;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

class ArcPlannerTest {
  private static final Face WALL = new Face(new Vector3D(0, 0, 10), -Math.PI / 2, 90);

  @Test
  void thePapersHalfCircleIsClippedToUsefulViews() {
    assertThat(new ArcPlanner(WALL, Arc.DEFAULT, Limits.DEFAULT).plan())
        .extracting(leg -> Math.round(leg.azimuthDeg()))
        .containsExactly(30L, 60L, 90L, 120L, 150L);
  }

  @Test
  void everyPathKeepsItsClearanceDepthAndStep() {
    Random random = new Random(1);
    int planned = 0;
    for (int trial = 0; trial < 300; trial++) {
      Face face =
          new Face(
              new Vector3D(3, -4, random.nextDouble(0, 12)),
              random.nextDouble(-3, 3),
              random.nextDouble(30, 90));
      KeepOut intake =
          new KeepOut(
              random.nextDouble(-3, 3),
              random.nextDouble(0, 2),
              random.nextDouble(-1, 2),
              random.nextDouble(0.1, 0.6));
      Arc arc =
          new Arc(
              random.nextDouble(0.8, 4),
              random.nextInt(3, 8),
              new Sector(random.nextDouble(0, 70), random.nextDouble(110, 180)),
              List.of(),
              List.of(intake));
      Limits limits = new Limits(0.5, 60, 0.5, 10, 45);
      Vector3D startM =
          face.toWorld(new Vector3D(random.nextDouble(-1, 1), random.nextDouble(2, 4), 0));
      List<Leg> legs;
      try {
        legs = new ArcPlanner(face, arc, limits).planFrom(startM, 0);
      } catch (BadInputException impossible) {
        continue;
      }
      planned++;
      Vector3D before = startM;
      for (Leg leg : legs) {
        for (Vector3D point : leg.pathM()) {
          assertThat(face.clearanceM(point)).isGreaterThan(0.649);
          assertThat(
                  face.toLevel(point)
                          .distance(new Vector3D(intake.alongM(), intake.outM(), intake.downM()))
                      - intake.radiusM())
              .isGreaterThan(0.649);
          assertThat(point.distance(before)).isLessThan(0.0501);
          before = point;
        }
        Vector3D offset = leg.viewpointM().subtract(face.originM());
        assertThat(offset.getNorm()).isCloseTo(arc.radiusM(), within(1e-9));
        assertThat(leg.viewpointM().getZ()).isBetween(0.4999, 10.0001);
        assertThat(Math.toDegrees(Vector3D.angle(offset, face.normal()))).isLessThan(60.001);
        assertThat(Math.abs(Math.toDegrees(offset.getDelta()))).isLessThan(45.001);
      }
    }
    assertThat(planned).isGreaterThan(150);
  }

  @Test
  void theSweepStartsAtTheNearerEnd() {
    ArcPlanner planner = new ArcPlanner(WALL, Arc.DEFAULT, Limits.DEFAULT);

    assertThat(planner.planFrom(new Vector3D(-0.5, 1.5, 10), 0))
        .extracting(Leg::azimuthDeg)
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(planner.planFrom(new Vector3D(0.5, 1.5, 10), 0))
        .extracting(Leg::azimuthDeg)
        .isSorted();
  }

  @Test
  void legsFollowTheArcWhereThePapersChordWouldCutIn() {
    Leg leg =
        new ArcPlanner(
                WALL, new Arc(1.5, 3, new Sector(0, 180), List.of(), List.of()), Limits.DEFAULT)
            .plan()
            .get(1);

    assertThat(leg.pointAt(leg.lengthM() / 2).distance(WALL.originM()))
        .isCloseTo(1.5, within(0.001));
    assertThat(
            new Vector3D(0.5, leg.pathM().get(0), 0.5, leg.viewpointM()).distance(WALL.originM()))
        .isLessThan(1.3);
  }

  @Test
  void anImpossibleArcSaysWhy() {
    assertThatThrownBy(
            () ->
                new ArcPlanner(
                        WALL,
                        new Arc(1.5, 5, new Sector(0, 20), List.of(), List.of()),
                        Limits.DEFAULT)
                    .plan())
        .hasMessageContaining("no part of that arc");
    assertThatThrownBy(
            () ->
                new ArcPlanner(
                        WALL,
                        new Arc(1.5, 5, new Sector(0, 180), List.of(new Sector(0, 180)), List.of()),
                        Limits.DEFAULT)
                    .plan())
        .hasMessageContaining("cover the whole arc");
    assertThatThrownBy(
            () ->
                new ArcPlanner(
                        WALL,
                        new Arc(1.5, 15, new Sector(88, 92), List.of(), List.of()),
                        Limits.DEFAULT)
                    .plan())
        .hasMessageContaining("too short");
    assertThatThrownBy(() -> new ArcPlanner(WALL, Arc.DEFAULT, new Limits(0.5, 60, 0.5, 5, 45)))
        .hasMessageContaining("can't tilt");
  }
}
