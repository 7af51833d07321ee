package dev.wrasse.training.evaluation;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Subcommand;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.vision.ModelCard;
import dev.wrasse.vision.ModelChoice;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code wrasse evaluate}. */
@Command(
    name = "evaluate",
    description = "Score a model on labelled pictures, or on generated test scenes. Prints JSON.",
    footer = {
      "",
      "Example:",
      "  wrasse evaluate crack --data labelled --part val --worst worst.jpg"
    })
public final class EvaluateCommand implements Subcommand {
  @Mixin private ModelChoice models;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Pictures in images/, with masks/ or COCO annotations/. With neither, all are taken as sound.")
  private @Nullable Path data;

  @Option(
      names = "--part",
      paramLabel = "all|train|val|test|even|odd",
      description = "Of --data (default all).")
  private LabelledSet.Part part = LabelledSet.Part.ALL;

  @Option(
      names = "--water",
      paramLabel = "none|weak|strong",
      description = "Simulate water over --data (default none).")
  private SimulatedWater water = SimulatedWater.NONE;

  @Option(
      names = "--scenes",
      paramLabel = "N",
      description = "Generated scenes, without --data (default ${DEFAULT-VALUE}).")
  private int scenes = 200;

  @Option(
      names = "--worst",
      paramLabel = "FILE.jpg",
      description = "Write a contact sheet of the worst cases: picture, truth, prediction.")
  private @Nullable Path worst;

  @Option(
      names = "--record",
      paramLabel = "NAME",
      description = "Add the scores to the model's card under this name.")
  private @Nullable String recordAs;

  @Option(names = "--json", hidden = true)
  boolean json;

  @Override
  public Integer call() throws IOException {
    BadInputException.requireInRange("--scenes", scenes, 5, 100_000);
    try (OnnxModel model = models.load()) {
      Evaluation evaluation = new Evaluation(models.task(), model);
      if (data == null) {
        evaluation.addTestScenes(scenes);
      } else {
        LabelledSet set = new LabelledSet(models.task(), data);
        List<Path> files = set.pictures(part);
        if (files.isEmpty()) {
          throw new BadInputException(
              data + " has no pictures in that part; list them in split.csv");
        }
        evaluation.addSet(set, files, water);
      }
      Map<String, Object> report =
          new LinkedHashMap<>(
              Map.of("data", data == null ? "generated test scenes" : data.toString()));
      report.putAll(evaluation.report());
      System.out.println(
          new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(report));
      if (worst != null) {
        DurableFiles.write(worst, evaluation.worstCases());
      }
      if (recordAs != null) {
        ModelCard card =
            ModelCard.check(model.file())
                .orElseThrow(
                    () -> new BadInputException(model.file() + " has no card to record in"));
        DurableFiles.write(
            ModelCard.fileFor(model.file()),
            card.withScores(recordAs, evaluation.report()).toBytes());
      }
    }
    return 0;
  }
}
