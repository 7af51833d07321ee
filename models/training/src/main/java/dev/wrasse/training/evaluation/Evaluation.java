package dev.wrasse.training.evaluation;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.fouling.FrameCover;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.vision.CrackRegion;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One model's scores on one set of pictures. */
final class Evaluation {
  /** The middle of each of the turbine paper's five levels. */
  private static final List<Double> LEVEL_BLURS_DEG = List.of(3.0, 6.5, 7.5, 8.5, 10.5);

  private final Task task;
  private final OnnxModel model;
  private final Scores scores;
  private final ContactSheet sheet;
  private final Map<String, Double> extras = new LinkedHashMap<>();
  private int pictures;
  private int withResult;

  Evaluation(Task task, OnnxModel model) {
    this.task = task;
    this.model = model;
    scores = new Scores(task);
    sheet = new ContactSheet(task);
  }

  /** A set without labels is taken to show nothing, which measures false alarms. */
  void addSet(LabelledSet set, List<Path> files, SimulatedWater water) throws IOException {
    for (Path file : files) {
      LabelledPicture truth =
          set.hasLabels() ? set.read(file) : empty(MediaFiles.readPicture(file));
      Picture picture = water.over(truth.picture(), pictures);
      add(
          file.getFileName().toString(),
          picture,
          truth.labels(),
          Stills.segment(task, model, picture));
    }
  }

  private static LabelledPicture empty(Picture picture) {
    return new LabelledPicture(
        picture, new Mask(picture.size(), new byte[picture.size().pixels()]));
  }

  void addTestScenes(int count) {
    GeneratedExamples scenes = GeneratedExamples.testing(task, model);
    List<Scores> byLevel = LEVEL_BLURS_DEG.stream().map(blur -> new Scores(task)).toList();
    for (int scene = 0; scene < count; scene++) {
      int level = scene % byLevel.size();
      Example example =
          task == Task.CRACK
              ? scenes.draw(scene)
              : scenes.wholeRotor(scene, LEVEL_BLURS_DEG.get(level));
      Segmentation found = model.run(example.input());
      add(
          "scene " + scene,
          requireNonNull(example.input().pictures().get(ModelContract.FRAME)),
          example.labels(),
          found);
      if (task == Task.BLADE) {
        byLevel.get(level).add(example.labels(), found.classes());
        extras.put("level_" + (level + 1) + "_miou", byLevel.get(level).meanIou());
      }
    }
  }

  private void add(String name, Picture picture, Mask truth, Segmentation found) {
    Mask predicted = Pictures.resized(found.classes(), truth.size());
    scores.add(truth, predicted);
    sheet.offer(name, picture, truth, predicted);
    boolean result =
        task == Task.CRACK
            ? CrackRegion.findIn(found).stream().anyMatch(CrackRegion::isSure)
            : FrameCover.of(found, Visibility.of(picture)).percent() != null;
    withResult += result ? 1 : 0;
    pictures++;
  }

  Map<String, Double> report() {
    Map<String, Double> report = scores.report();
    report.putAll(extras);
    report.put(
        task == Task.CRACK ? "share_with_finding" : "share_graded", (double) withResult / pictures);
    report.put("pictures", (double) pictures);
    report.replaceAll((name, value) -> Math.round(1e4 * value) / 1e4);
    return report;
  }

  byte[] worstCases() {
    return sheet.toJpeg();
  }
}
