package dev.wrasse.core.cracks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

class CracksTest {
  private static final Face FACE = new Face(new Vector3D(0, 0, 5), 0.4, 90);
  private static final Lens LENS = Lens.ideal(Pinhole.withFieldOfView(new Size(640, 360), 90));

  private static Vantage from(double alongM, double outM, boolean positioned) {
    return new Vantage(
        LENS,
        Pose.level(FACE.toWorld(new Vector3D(alongM, outM, 0)), FACE.facingRad()),
        FACE,
        positioned);
  }

  /** Flies out past cracks at 0 and 3 m and back, with the model missing a frame in five. */
  private static Set<CrackTracks.Track> tracksOfARoundTrip(boolean positioned, long seed) {
    Random random = new Random(seed);
    CrackTracks tracks = new CrackTracks();
    Set<CrackTracks.Track> reported = new HashSet<>();
    for (int frame = 0; frame < 800; frame++) {
      Vantage vantage = from(6 - Math.abs(frame / 50.0 - 8), 1, positioned);
      List<CrackTracks.Sighting> sightings =
          Stream.of(0.0, 3.0)
              .flatMap(
                  alongM -> vantage.inPicture(FACE.toWorld(new Vector3D(alongM, 0, 0))).stream())
              .filter(spot -> random.nextInt(5) > 0)
              .map(
                  spot ->
                      new CrackTracks.Sighting(
                          new Spot(spot.across() - 0.02, 0.2),
                          new Spot(spot.across() + 0.02, 0.8),
                          0.95,
                          1 + random.nextDouble()))
              .toList();
      tracks.see(frame / 10.0, sightings, vantage).forEach(news -> reported.add(news.track()));
    }
    return reported;
  }

  @Test
  void aCrackIsOneFindingWhenItIsPassedTwiceIfThePositionIsKnown() {
    for (int seed = 0; seed < 10; seed++) {
      assertThat(tracksOfARoundTrip(true, seed)).hasSize(2);
      assertThat(tracksOfARoundTrip(false, seed)).hasSize(4);
    }
  }

  @Test
  void aFlickerIsNoFinding() {
    CrackTracks tracks = new CrackTracks();
    for (int second = 0; second < 60; second += 2) {
      assertThat(
              tracks.see(
                  second, List.of(new CrackTracks.Sighting(Spot.CENTRE, Spot.CENTRE, 1, 1)), null))
          .isEmpty();
    }
  }

  @Test
  void wallIsCountedOnceAndNotBehindPlantsOrFromAfar() {
    Size size = new Size(640, 352);
    Mask clear = new Mask(size, new byte[size.pixels()]);
    Mask halfHidden = new Mask(size, new byte[size.pixels()]);
    Arrays.fill(halfHidden.values(), 0, size.pixels() / 2, CrackClass.OCCLUDER);
    AreaSeen area = new AreaSeen();
    assertThat(area.add(from(0, 3.5, true), clear)).isZero();
    assertThat(area.add(from(0, 1, false), clear)).isZero();
    double halfM2 = area.add(from(0, 1, true), halfHidden);
    assertThat(halfM2).isCloseTo(1.125, withinPercentage(15));
    assertThat(halfM2 + area.add(from(0, 1, true), clear)).isCloseTo(2.25, withinPercentage(8));
    assertThat(area.add(from(0, 1, true), clear)).isZero();
  }

  private static Measurement size(String unit, double lengthMm, boolean openEnded, Estimate width) {
    return new Measurement(
        unit,
        Estimate.within(lengthMm, 30),
        0,
        openEnded,
        width,
        width,
        width.low() == 0,
        null,
        90,
        null,
        List.of());
  }

  @Test
  void growthIsOnlyWhatUncertaintyAndBoundsCannotExplain() {
    Measurement first = size("mm", 500, false, Estimate.within(4, 0.5));
    Growth grown = Growth.between(first, size("mm", 540, false, Estimate.within(5, 0.5)));
    assertThat(grown.length().finding()).isEqualTo(Growth.Finding.WITHIN_UNCERTAINTY);
    assertThat(grown.width().finding()).isEqualTo(Growth.Finding.GROWN);
    assertThat(Growth.between(first, size("mm", 700, true, Estimate.atMost(9))))
        .matches(
            growth ->
                growth.length().finding() == Growth.Finding.GROWN
                    && growth.width().finding() == Growth.Finding.NOT_COMPARABLE);
    assertThat(Growth.between(size("mm", 300, true, Estimate.atMost(2)), first))
        .matches(
            growth ->
                growth.length().finding() == Growth.Finding.NOT_COMPARABLE
                    && growth.width().finding() == Growth.Finding.GROWN);
    assertThat(
            Growth.between(first, size("px", 900, false, Estimate.within(9, 1))).width().finding())
        .isEqualTo(Growth.Finding.NOT_COMPARABLE);
  }

  @Test
  void aFacesHomographyAgreesWithTheLensAndWithItsInverse() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      Pose pose =
          new Pose(
              FACE.toWorld(new Vector3D(random.nextGaussian() / 3, 2, random.nextGaussian() / 3)),
              0.4 + random.nextGaussian() / 5,
              random.nextGaussian() / 5,
              random.nextGaussian());
      Point2 onFace = new Point2(random.nextDouble() / 2, random.nextDouble() / 2);
      Homography map = Homography.ofFace(FACE, 0, LENS.pinhole(), pose);
      Spot spot =
          LENS.project(
              pose.attitude()
                  .applyInverseTo(
                      FACE.toWorld(new Vector3D(onFace.x(), 0, onFace.y()))
                          .subtract(pose.positionM())));
      assertThat(
              map.apply(onFace)
                  .distance(new Point2(640 * spot.across() - 0.5, 360 * spot.down() - 0.5)))
          .isLessThan(1e-6);
      assertThat(map.then(map.inverse()).apply(onFace).distance(onFace)).isLessThan(1e-9);
    }
  }
}
