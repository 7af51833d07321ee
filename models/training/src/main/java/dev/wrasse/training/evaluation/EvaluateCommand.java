package dev.wrasse.training.evaluation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Subcommand;
import dev.wrasse.core.fouling.FrameCover;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.Split;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.ModelInput;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse evaluate}. */
@Command(
    name = "evaluate",
    description = "Score a model on labelled pictures, or on generated test scenes. Prints JSON.")
public final class EvaluateCommand implements Subcommand {
  /** The middle of each of the turbine paper's five levels. */
  private static final List<Double> LEVEL_BLURS_DEG = List.of(3.0, 6.5, 7.5, 8.5, 10.5);

  @Parameters(paramLabel = "crack|blade", description = "Which model.")
  private Task task;

  @Option(
      names = "--model",
      paramLabel = "edge|FILE",
      description = "The shipped weights, or an ONNX file (default ${DEFAULT-VALUE}).")
  private String modelName = "edge";

  @Option(names = "--data", paramLabel = "DIR", description = "A folder with images/ and masks/.")
  private @Nullable Path data;

  @Option(
      names = "--half",
      paramLabel = "all|even|odd",
      description = "Of --data, in name order from 0 (default all).")
  private LabelledFolder.Half half = LabelledFolder.Half.ALL;

  @Option(
      names = "--scenes",
      paramLabel = "N",
      description = "Generated scenes, without --data (default ${DEFAULT-VALUE}).")
  private int scenes = 200;

  @Option(names = "--json", hidden = true)
  boolean json;

  @Override
  public Integer call() throws IOException {
    BadInputException.requireInRange("--scenes", scenes, 5, 100_000);
    try (OnnxModel model = new OnnxModel(task, task.modelFile(modelName))) {
      Map<String, Object> report =
          new LinkedHashMap<>(
              Map.of("data", data == null ? "generated test scenes" : data.toString()));
      report.putAll(
          data != null
              ? onFolder(model, new LabelledFolder(task, data))
              : task == Task.CRACK ? onWalls(model) : onRotors(model));
      System.out.println(
          new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(report));
    }
    return 0;
  }

  private Map<String, Object> onFolder(OnnxModel model, LabelledFolder folder) throws IOException {
    Scores scores = new Scores(task);
    for (Path file : folder.pictures(half)) {
      Picture picture = MediaFiles.readPicture(file);
      Segmentation found =
          task == Task.CRACK
              ? new CrackSegmenter(model).segment(picture)
              : model.run(
                  ModelInput.fused(
                      null,
                      Pictures.resized(picture, model.inputSize()),
                      null,
                      EntropyWeighting.DEFAULT));
      scores.add(
          folder.truthFor(file, picture.size()), Pictures.resized(found.classes(), picture.size()));
    }
    return scores.report();
  }

  private GeneratedExamples testScenes(OnnxModel model) {
    return new GeneratedExamples(task, Split.TEST, model.inputSize(), Photographs.none());
  }

  private Map<String, Object> onWalls(OnnxModel model) {
    Scores scores = new Scores(task);
    IntStream.range(0, scenes)
        .mapToObj(testScenes(model)::draw)
        .forEach(example -> scores.add(example.labels(), model.run(example.input()).classes()));
    return scores.report();
  }

  private Map<String, Object> onRotors(OnnxModel model) {
    Scores all = new Scores(task);
    List<Scores> byLevel = LEVEL_BLURS_DEG.stream().map(blur -> new Scores(task)).toList();
    DoubleSummaryStatistics coverErrors = new DoubleSummaryStatistics();
    for (int scene = 0; scene < scenes; scene++) {
      int level = scene % byLevel.size();
      Example example = testScenes(model).wholeRotor(scene, LEVEL_BLURS_DEG.get(level));
      Segmentation found = model.run(example.input());
      all.add(example.labels(), found.classes());
      byLevel.get(level).add(example.labels(), found.classes());
      Double percent =
          FrameCover.of(
                  found,
                  Visibility.of(
                      requireNonNull(example.input().pictures().get(ModelContract.FRAME))))
              .percent();
      int[] truth = example.labels().histogram();
      if (percent != null) {
        coverErrors.accept(
            Math.abs(
                percent
                    - 100.0
                        * truth[BladeClass.ATTACHMENT]
                        / (truth[BladeClass.ATTACHMENT] + truth[BladeClass.BLADE])));
      }
    }
    Map<String, Object> report = all.report();
    report.put("miou_by_level", byLevel.stream().map(Scores::meanIou).toList());
    report.put("graded_share", (double) coverErrors.getCount() / scenes);
    report.put("mean_cover_error_points", coverErrors.getAverage());
    return report;
  }
}
