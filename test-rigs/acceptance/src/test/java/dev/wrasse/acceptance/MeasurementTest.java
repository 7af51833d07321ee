package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.wrasse.core.cracks.Detection;
import dev.wrasse.core.cracks.Grading;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Scatter;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.dam.Crack;
import dev.wrasse.scenes.dam.Wall;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.vision.CrackRegion;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.fusion.Descriptor;
import dev.wrasse.vision.fusion.Fusion;
import dev.wrasse.vision.measure.CrackGauge;
import dev.wrasse.vision.measure.WallScale;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Generated walls under water, at 1080p's scale, with darkness and blur that the gauge is not told.
 */
class MeasurementTest {
  private static final OnnxModel MODEL = Walls.model();
  private static final Pinhole FULL_HD = Pinhole.withFieldOfView(new Size(1920, 1080), 80);

  /** The middle of a 1080p picture. */
  private static final Pinhole CAMERA = new Pinhole(new Size(640, 640), FULL_HD.focalPx());

  private record Trial(Optional<Measurement> found, double lengthMm, double orientationDeg) {}

  @AfterAll
  static void close() {
    MODEL.close();
  }

  private static Trial trial(long seed, double rangeM, double widthMm, boolean calibrated) {
    Dice dice = Split.TEST.dice(5000 + seed);
    float grainM = (float) (rangeM / CAMERA.focalPx());
    Crack crack = Walls.plainCrack(dice, 480 * grainM, (float) widthMm / 1000, 1.5f * grainM);
    Wall wall = Wall.sound(dice, Split.TEST.textures(), grainM, 450 * grainM).with(crack);
    Pose pose = Walls.at(90 + dice.around(15), rangeM);
    Picture picture =
        Walls.blurred(
            new DamSite(Walls.FACE, wall).photograph(CAMERA, pose, seed).picture(),
            dice.between(0.4, 1.2));
    Fusion fusion =
        Fusion.of(
            List.of(new Fusion.Source(picture, null)), new CrackSegmenter(MODEL), Descriptor.SIFT);

    List<Point2> lineMm =
        crack.branches().get(0).knots().stream()
            .map(knot -> new Point2(1000 * knot.uM(), 1000 * knot.vM()))
            .toList();
    return new Trial(
        new CrackGauge(
                fusion,
                calibrated ? WallScale.of(Walls.FACE, CAMERA, pose, true) : WallScale.PIXELS,
                Grading.DEFAULT)
            .near(new Point2(320, 320), 60)
            .map(CrackGauge.Measured::measurement),
        CrackGauge.chordLength(lineMm),
        -Math.toDegrees(Scatter.of(lineMm).directionRad()));
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 20", "0.5, 1, 3"})
  void lengthAndWidthAreNearTheTruthAndInsideTheirIntervals(
      double rangeM, double narrowestMm, double widestMm) {
    int walls = Suite.size(10, 100);
    int closeWidths = 0;
    int heldWidths = 0;
    int heldLengths = 0;
    List<Double> lengthErrors = new ArrayList<>();
    for (int seed = 0; seed < walls; seed++) {
      double widthMm = narrowestMm + (widestMm - narrowestMm) * (seed + 0.5) / walls;
      Trial trial = trial(seed, rangeM, widthMm, true);
      Measurement found = trial.found.orElse(null);
      lengthErrors.add(found == null ? 1 : Math.abs(found.length().value() / trial.lengthMm - 1));
      if (found != null) {
        closeWidths +=
            Math.abs(found.width().value() - widthMm) <= Math.max(0.5, 0.15 * widthMm) ? 1 : 0;
        heldWidths += found.width().holds(widthMm) ? 1 : 0;
        heldLengths += found.length().holds(trial.lengthMm) ? 1 : 0;
      }
    }
    Collections.sort(lengthErrors);
    Suite.measured(
        "%.0f-%.0f mm at %.1f m, %d walls: %d widths within tolerance; length error median %.1f%%, %d within 5%%; intervals hold for %d widths and %d lengths",
        narrowestMm,
        widestMm,
        rangeM,
        walls,
        closeWidths,
        100 * lengthErrors.get(walls / 2),
        lengthErrors.stream().filter(error -> error <= 0.05).count(),
        heldWidths,
        heldLengths);
    assertThat(lengthErrors.get(walls / 2)).isLessThan(0.05);
    assertThat(closeWidths).isGreaterThanOrEqualTo(9 * walls / 10);
    assertThat(heldWidths).isGreaterThanOrEqualTo(9 * walls / 10);
    assertThat(heldLengths).isGreaterThanOrEqualTo(9 * walls / 10);
  }

  @Test
  void aFineCrackGetsABoundAndADistanceFromWhichItIsMeasured() {
    Measurement far = trial(1, 1.5, 2.2, true).found.orElseThrow();
    assertThat(far.belowResolution()).isTrue();
    assertThat(far.width().low()).isZero();
    assertThat(far.width().high()).isGreaterThan(2.2);
    assertThat(far.grade()).isNull();
    Trial close = trial(1, far.resolvingRangeM(), 2.2, true);
    Measurement near = close.found.orElseThrow();
    assertThat(near.belowResolution()).isFalse();
    assertThat(near.width().value()).isCloseTo(2.2, within(0.5));
    assertThat(Math.IEEEremainder(near.orientationDeg() - close.orientationDeg, 180))
        .isCloseTo(0, within(5.0));
  }

  @Test
  void withoutCalibrationAndRangeSizesAreInPixelsAndUngraded() {
    Measurement found = trial(1, 1, 8, false).found.orElseThrow();
    assertThat(found.unit()).isEqualTo("px");
    assertThat(found.grade()).isNull();
    assertThat(found.width().value()).isCloseTo(8 * CAMERA.focalPx() / 1000, withinPercentage(15));
  }

  /** Live frames are analysed 640 pixels wide. The table is in docs/results.md. */
  @Test
  void theStatedSmallestWidthIsFoundNineTimesInTen() {
    Pinhole live = Pinhole.withFieldOfView(new Size(640, 352), 80);
    int walls = Suite.size(10, 40);
    for (double rangeM : Suite.size(0, 1) == 0 ? List.of(1.5) : List.of(0.5, 1.0, 1.5, 3.0)) {
      double statedMm = Detection.smallestWidthMm(live, rangeM);
      StringBuilder row = new StringBuilder();
      for (double widthMm :
          Suite.size(0, 1) == 0 ? List.of(statedMm) : List.of(1.0, 2.0, 4.0, 8.0, 16.0, statedMm)) {
        int found = 0;
        for (int seed = 0; seed < walls; seed++) {
          Dice dice = Split.TEST.dice(7000 + seed);
          float grainM = (float) (rangeM / live.focalPx());
          Wall wall =
              Wall.sound(dice, Split.TEST.textures(), grainM, 400 * grainM)
                  .with(Walls.plainCrack(dice, 280 * grainM, (float) widthMm / 1000, grainM));
          Picture picture =
              Walls.blurred(
                  new DamSite(Walls.FACE, wall)
                      .photograph(live, Walls.at(90, rangeM), seed)
                      .picture(),
                  0.5);
          found +=
              CrackRegion.findIn(new CrackSegmenter(MODEL).segment(picture)).stream()
                      .anyMatch(region -> region.isSure() && region.isNear(Spot.CENTRE, 0.1))
                  ? 1
                  : 0;
        }
        row.append(String.format(Locale.ROOT, " %.1f mm %d%%;", widthMm, 100 * found / walls));
        if (widthMm == statedMm && rangeM <= Detection.MAX_RANGE_M) {
          assertThat(found).as("%s at %s m", row, rangeM).isGreaterThanOrEqualTo(9 * walls / 10);
        }
      }
      Suite.measured("found live at %.1f m:%s", rangeM, row);
    }
  }
}
