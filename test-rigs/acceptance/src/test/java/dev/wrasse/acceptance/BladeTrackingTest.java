package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.RotorView;
import dev.wrasse.core.fouling.Verdict;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.sim.turbine.TurbineRig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The assessor's own logic, on true labels, so that the model's error is no part of it. */
class BladeTrackingTest {
  private static final Size SIZE = new Size(240, 216);
  private static final List<Float> FOULING = List.of(0f, 0.5f, 0.2f);
  private static final RotorView THREE_BLADES = new RotorView(3, null, null);
  private static final RotorScene SCENE = TurbineRig.scene(3, FOULING, Framing.whole(SIZE));

  private final RotorFilm film = new RotorFilm(SCENE, THREE_BLADES, null);

  /** Blade 1 is whichever was seen first, so the truth may be rotated but must keep its order. */
  private static Assessment matchesTruth(
      Verdict verdict, RotorScene scene, double tolerancePoints) {
    assertThat(verdict).isInstanceOf(Assessment.class);
    Assessment assessment = (Assessment) verdict;
    List<Double> truth = new ArrayList<>(scene.coverByBlade());
    assertThat(assessment.blades()).hasSameSizeAs(truth);
    Collections.rotate(
        truth, assessment.worstBlade().orElseThrow() - 1 - truth.indexOf(Collections.max(truth)));
    for (int blade = 0; blade < truth.size(); blade++) {
      assertThat(assessment.percentOf(blade))
          .isCloseTo(100 * truth.get(blade), within(tolerancePoints));
    }
    return assessment;
  }

  @Test
  void anyRotorIsFollowedEitherWayAtAnySpeedThroughDroppedFrames() {
    for (int seed = 0; seed < Suite.size(15, 100); seed++) {
      Dice dice = new Dice(seed);
      List<Float> fouling = List.of(0.6f, 0f, 0.2f, 0f).subList(0, dice.count(2, 4));
      RotorScene scene = TurbineRig.scene(seed, fouling, Framing.whole(SIZE));
      RotorFilm any = new RotorFilm(scene, new RotorView(fouling.size(), null, null), null);
      any.dropped = frame -> dice.chance(0.3);

      Assessment assessment =
          matchesTruth(
              any.assess(150, dice.between(2, 30) * (dice.chance(0.5) ? 1 : -1)), scene, 2);

      assertThat(assessment.blades())
          .allMatch(blade -> blade.seenShare() > 0.9 && !blade.profilePercent().contains(null));
    }
  }

  @Test
  void identityIsKeptThroughAReversalAndWhileParked() {
    Assessment before = matchesTruth(film.assess(100, 12), SCENE, 2);
    Assessment reversing = matchesTruth(film.assess(400, progress -> 12 - 24 * progress), SCENE, 2);
    film.assess(200, progress -> -12 * (1 - progress));
    Assessment parked = matchesTruth(film.assess(50, 0), SCENE, 3);

    assertThat(List.of(reversing, parked))
        .allMatch(
            after ->
                after.identity() == Assessment.Identity.TRACKED
                    && after.worstBlade().equals(before.worstBlade()));
  }

  @Test
  void afterABlindSpellTheFoulingItselfRestoresTheNumbersOrTheLossIsAdmitted() {
    RotorFilm clean =
        new RotorFilm(
            TurbineRig.scene(3, List.of(0f, 0f, 0f), Framing.whole(SIZE)), THREE_BLADES, null);
    Optional<Integer> worst = ((Assessment) film.assess(100, 12)).worstBlade();
    clean.assess(100, 12);
    for (RotorFilm each : List.of(film, clean)) {
      each.dropped = frame -> frame < 400;
      assertThat(each.assess(300, 12)).isEqualTo(new Verdict.Unknown(Doubt.CAMERA_LOST));
      each.angleDeg += 130;
    }

    assertThat((Assessment) film.assess(100, 12))
        .matches(
            after ->
                after.identity() == Assessment.Identity.MATCHED
                    && after.worstBlade().equals(worst));
    assertThat(((Assessment) clean.assess(100, 12)).identity()).isEqualTo(Assessment.Identity.LOST);
  }

  @Test
  void anAzimuthRegisterNamesTheTurbinesOwnBlade() {
    film.encoderWorks = true;
    film.angleDeg = 200;

    assertThat(matchesTruth(film.assess(100, -14), SCENE, 2))
        .matches(
            seen ->
                seen.identity() == Assessment.Identity.AZIMUTH
                    && seen.worstBlade().equals(Optional.of(2)));
  }

  @Test
  void withoutAStatorThePicturesAloneFollowASlowRotor() {
    film.statorWorks = false;

    matchesTruth(film.assess(150, -8), SCENE, 2);
  }

  @Test
  void aCameraThatSeesPartOfOneBladeAtATimeStillTellsThemApart() {
    RotorScene scene = TurbineRig.scene(3, FOULING, new Framing(SIZE, 120, 380, 560, 1));
    RotorFilm close =
        new RotorFilm(scene, new RotorView(3, new Spot(0.5, 380.0 / 216), 560.0 / 240), null);

    Verdict verdict = close.assess(900, 5.3);

    assertThat(verdict).isInstanceOf(Assessment.class);
    Assessment assessment = (Assessment) verdict;

    assertThat(assessment.blades())
        .hasSize(3)
        .allSatisfy(
            blade -> {
              assertThat(blade.seenShare()).isCloseTo((395 - 164) / 560.0 / 0.8, within(0.06));
              assertThat(blade.profilePercent().get(4)).isNull();
            });
    int worst = assessment.worstBlade().orElseThrow() - 1;
    assertThat(assessment.percentOf(worst)).isGreaterThan(40);
    assertThat(assessment.percentOf((worst + 2) % 3)).isLessThan(1);

    close.angleDeg = -90;
    Assessment parked = (Assessment) close.assess(50, 0);
    assertThat(parked.sawEveryBlade()).isFalse();
  }

  @Test
  void aBladeThatGrowthHidesFromTheModelIsUnknownAndNotClean() {
    RotorFilm hidden =
        new RotorFilm(
            TurbineRig.scene(3, List.of(0f, 0.6f, 0f), Framing.whole(SIZE)), THREE_BLADES, null);
    hidden.spoil =
        shot -> {
          byte[] labels = shot.labels().values().clone();
          IntStream.range(0, labels.length)
              .filter(pixel -> labels[pixel] == BladeClass.ATTACHMENT)
              .forEach(pixel -> labels[pixel] = BladeClass.BACKGROUND);
          return new LabelledPicture(shot.picture(), new Mask(SIZE, labels));
        };

    assertThat(hidden.assess(150, 12)).isEqualTo(new Verdict.Unknown(Doubt.BLADE_UNCLEAR));
  }

  @Test
  void aFishAndAFouledLensAreNotTakenForGrowth() {
    RotorFilm clean =
        new RotorFilm(
            TurbineRig.scene(3, List.of(0f, 0f, 0f), Framing.whole(SIZE)), THREE_BLADES, null);
    AtomicInteger frame = new AtomicInteger();
    clean.spoil = shot -> RotorFilm.blot(shot, frame.incrementAndGet() / 40.0 - 1, 0.4, 0.25);
    assertThat(clean.assess(240, 12)).isEqualTo(new Verdict.Unknown(Doubt.PASSING_OBJECT));

    clean.spoil = shot -> RotorFilm.blot(shot, 0.7, 0.3, 0.2);
    assertThat(clean.assess(480, 12)).isEqualTo(new Verdict.Unknown(Doubt.LENS_FOULED));
  }
}
