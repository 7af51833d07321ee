package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.agent.analysis.BladeAnalyser;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Cover;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.RotorView;
import dev.wrasse.core.fouling.Verdict;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Payload;
import dev.wrasse.sim.turbine.TurbineRig;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.evaluation.Scores;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The shipped model and the assessor together, on rotors whose outlines and textures it never saw.
 */
class BladeAccuracyTest {
  private static final List<Double> LEVEL_HZ = List.of(9.0, 13.0, 15.0, 17.0, 20.0);
  private static final RotorScene ROTOR =
      TurbineRig.scene(3, List.of(0f, 0f, 0f), Framing.whole(TurbineRig.PICTURE));

  private final OnnxModel model = new OnnxModel(Task.BLADE, Task.BLADE.modelFile("edge"));

  @AfterEach
  void close() {
    model.close();
  }

  @Test
  void theFouledBladeIsNamedAtEveryLevelAndCoverDoesNotRegress() {
    int rotors = Suite.size(10, 100);
    List<Double> rotorErrors = new ArrayList<>();
    List<Double> bladeErrors = new ArrayList<>();
    Map<Verdict, Integer> refused = new HashMap<>();
    int named = 0;
    int covered = 0;
    for (int seed = 0; seed < rotors; seed++) {
      Dice dice = new Dice(seed);
      List<Float> fouling = new ArrayList<>(Collections.nCopies(dice.count(2, 4), 0f));
      int fouled = dice.count(0, fouling.size() - 1);
      fouling.set(fouled, dice.between(0.2, 0.6));
      RotorScene scene = TurbineRig.scene(1000 + seed, fouling, Framing.whole(TurbineRig.PICTURE));
      RotorFilm film = new RotorFilm(scene, new RotorView(fouling.size(), null, null), model);
      film.encoderWorks = true;

      Verdict verdict = film.assess(60, LEVEL_HZ.get(seed % 5));

      if (verdict instanceof Assessment seen) {
        double truePercent = 100 * scene.coverByBlade().get(fouled);
        rotorErrors.add(Math.abs(seen.rotor().percent() - truePercent / fouling.size()));
        bladeErrors.add(Math.abs(seen.worstPercent() - truePercent));
        named += seen.worstBlade().equals(Optional.of(fouled + 1)) ? 1 : 0;
        Cover worst =
            seen.worstBlade()
                .map(blade -> seen.blades().get(blade - 1).cover())
                .orElse(seen.rotor());
        covered += truePercent >= worst.lowPercent() && truePercent <= worst.highPercent() ? 1 : 0;
      } else {
        refused.merge(verdict, 1, Integer::sum);
      }
    }
    Suite.measured(
        "%d rotors, refused %s, blade named %d, interval held %d; rotor error %s; worst blade's error %s",
        rotors, refused, named, covered, spread(rotorErrors), spread(bladeErrors));
    assertThat(rotorErrors.size()).isGreaterThanOrEqualTo((int) (0.9 * rotors));
    assertThat(named).isGreaterThanOrEqualTo((int) (0.9 * rotorErrors.size()));
    // The goal of 2 points on every rotor is not met (docs/results.md). This only guards what is.
    assertThat(rotorErrors.get(rotorErrors.size() / 2)).isLessThan(4);
    assertThat(covered).isGreaterThanOrEqualTo((int) (0.7 * rotorErrors.size()));
  }

  private static String spread(List<Double> errors) {
    Collections.sort(errors);
    return String.format(
        Locale.ROOT,
        "median %.1f, 90th %.1f, worst %.1f, %d within 2",
        errors.get(errors.size() / 2),
        errors.get(errors.size() * 9 / 10),
        errors.get(errors.size() - 1),
        errors.stream().filter(error -> error <= 2).count());
  }

  /**
   * Each colour gets the class that most of its pixels have in these same scenes, which no
   * threshold could better.
   */
  @Test
  void colourAloneCannotSolveTheTestScenes() {
    List<Example> scenes =
        IntStream.range(0, Suite.size(20, 200))
            .mapToObj(seed -> GeneratedExamples.testing(Task.BLADE, model).wholeRotor(seed, 7.5))
            .toList();
    int[][] votes = new int[4096][Task.BLADE.classes()];
    ToIntBiFunction<Example, Integer> colourOf =
        (scene, pixel) -> {
          byte[] bgr = scene.input().pictures().get(ModelContract.FRAME).bgr();
          return (bgr[3 * pixel] & 0xF0) << 4
              | (bgr[3 * pixel + 1] & 0xF0)
              | (bgr[3 * pixel + 2] & 0xF0) >> 4;
        };
    int pixels = model.inputSize().pixels();
    scenes.forEach(
        scene ->
            IntStream.range(0, pixels)
                .forEach(
                    pixel ->
                        votes[colourOf.applyAsInt(scene, pixel)][
                            scene.labels().values()[pixel]]++));
    int[] winners =
        Arrays.stream(votes)
            .mapToInt(
                counts ->
                    IntStream.range(0, counts.length)
                        .reduce((a, b) -> counts[b] > counts[a] ? b : a)
                        .orElseThrow())
            .toArray();
    Scores scores = new Scores(Task.BLADE);
    for (Example scene : scenes) {
      byte[] ids = new byte[pixels];
      IntStream.range(0, pixels)
          .forEach(pixel -> ids[pixel] = (byte) winners[colourOf.applyAsInt(scene, pixel)]);
      scores.add(scene.labels(), new Mask(model.inputSize(), ids));
    }
    Suite.measured("colour alone: mIoU %.3f", scores.meanIou());
    assertThat(scores.meanIou()).isLessThan(0.7);
  }

  @Test
  void nineteenInTwentyClearRotorsGetAGrade() {
    BladeAnalyser analyser = new BladeAnalyser(model, EntropyWeighting.DEFAULT);
    int graded = 0;
    for (int seed = 0; seed < 100; seed++) {
      Dice dice = new Dice(seed);
      List<Float> fouling =
          Stream.generate(() -> dice.sometimes(0.6, 0.8)).limit(dice.count(2, 4)).toList();
      Picture still =
          TurbineRig.scene(2000 + seed, fouling, Framing.whole(TurbineRig.PICTURE))
              .frame(dice.between(0, 360), dice.between(0, 10), seed)
              .picture();
      graded +=
          analyser.still(new Frame(0, 0, 0, still, still.size())).cover().doubt() == null ? 1 : 0;
    }
    Suite.measured("%d of 100 clear rotors graded", graded);
    assertThat(graded).isGreaterThanOrEqualTo(95);
  }

  private Verdict spoiled(UnaryOperator<LabelledPicture> spoil) {
    RotorFilm film = new RotorFilm(ROTOR, new RotorView(3, null, null), model);
    film.spoil = spoil;
    return film.assess(40, 13);
  }

  private static LabelledPicture levels(LabelledPicture shot, double gain, int offset) {
    byte[] bgr = shot.picture().bgr().clone();
    IntStream.range(0, bgr.length)
        .forEach(i -> bgr[i] = (byte) (offset + gain * Byte.toUnsignedInt(bgr[i])));
    return new LabelledPicture(new Picture(shot.picture().size(), bgr), shot.labels());
  }

  @Test
  void darknessTurbidityAndAWallAreUnknownForTheirOwnReasons() {
    DamSite site = DamSite.draw(3);
    LabelledPicture wall = site.photograph(Payload.CAMERA, site.standOff(1.3), 1);

    assertThat(spoiled(shot -> levels(shot, 0.06, 2))).isEqualTo(new Verdict.Unknown(Doubt.DARK));
    assertThat(spoiled(shot -> levels(shot, 0.04, 90))).isEqualTo(new Verdict.Unknown(Doubt.MURKY));
    assertThat(spoiled(shot -> wall)).isEqualTo(new Verdict.Unknown(Doubt.NO_ROTOR));
  }

  @Test
  void aCloseCameraFlagsMostFouledBlades() {
    Size size = new Size(320, 288);
    Map<String, Integer> outcomes = new TreeMap<>();
    for (int seed = 3; seed < 3 + Suite.size(2, 8); seed++) {
      RotorScene close =
          TurbineRig.scene(seed, List.of(0f, 0.55f, 0f), new Framing(size, 160, 330, 400, 1));
      RotorFilm film =
          new RotorFilm(close, new RotorView(3, new Spot(0.5, 330.0 / 288), 400.0 / 320), model);
      film.encoderWorks = true;

      Verdict verdict = film.assess(200, 9.3);

      outcomes.merge(
          verdict instanceof Assessment seen
              ? (seen.worstPercent() >= 15 && seen.worstBlade().equals(Optional.of(2))
                  ? "flagged"
                  : "missed")
              : verdict.toString(),
          1,
          Integer::sum);
    }
    Suite.measured("close camera: %s", outcomes);
    // The model still misses one rotor in eight here (docs/results.md).
    assertThat(outcomes.getOrDefault("flagged", 0)).isGreaterThanOrEqualTo(Suite.size(1, 6));
    assertThat(outcomes.getOrDefault("missed", 0)).isLessThanOrEqualTo(1);
  }

  @Test
  void aBlotOnTheLensOfACleanRotorNeverReadsAsFlaggable() {
    for (double across : List.of(0.3, 0.5, 0.7)) {
      Verdict verdict = spoiled(shot -> RotorFilm.blot(shot, across, 0.35, 0.2));

      assertThat(verdict)
          .matches(seen -> !(seen instanceof Assessment graded) || graded.worstPercent() < 15);
    }
  }
}
