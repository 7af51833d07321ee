package dev.wrasse.training;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Subcommand;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.training.network.Design;
import dev.wrasse.training.network.OnnxFile;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse train}. */
@Command(
    name = "train",
    description =
        "Train a model on generated scenes, or fine-tune one on your labels. Run it again to resume.",
    footer = {
      "",
      "Examples:",
      "  wrasse train crack --from edge --data labelled --out runs/site",
      "  wrasse train blade --size paper --out runs/paper"
    })
public final class TrainCommand implements Subcommand {
  @Parameters(paramLabel = "crack|blade", description = "Which model.")
  private Task task;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "For the model, its card, the curves and the checkpoint.")
  private Path out;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Your pictures in images/, with masks/ or COCO annotations/.")
  private @Nullable Path data;

  @Option(
      names = "--from",
      paramLabel = "edge|paper|FILE",
      description = "Fine-tune this model. With --data, the default is the shipped one.")
  private @Nullable String startingModel;

  @Option(
      names = "--size",
      paramLabel = "edge|paper|reduced",
      description = "The network, if there is no --from (default edge).")
  private Design.@Nullable Scale scale;

  @Option(
      names = "--without",
      paramLabel = "neighbours|entropy|fri|mgaf",
      description = "Leave a part out, for an ablation.")
  private Design.Omission without = Design.Omission.NOTHING;

  @Option(
      names = "--steps",
      description =
          "Length of the schedule. This and the next three default to the network's recipe.")
  private @Nullable Integer steps;

  @Option(names = "--batch", description = "Examples in a step.")
  private @Nullable Integer batchSize;

  @Option(names = "--crop", paramLabel = "PX", description = "Side of an example.")
  private @Nullable Integer cropPx;

  @Option(names = "--learning-rate", description = "At its peak.")
  private @Nullable Double learningRate;

  @Option(
      names = "--seed",
      description = "Fixes the first weights and every example (default ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(
      names = "--max-blur-deg",
      description = "Of generated rotors; 6 is speed level 1 alone (default ${DEFAULT-VALUE}).")
  private double maxBlurDeg = GeneratedExamples.MAX_BLUR_DEG;

  @Option(
      names = "--backgrounds",
      paramLabel = "DIR",
      description = "Real pictures with no crack and no rotor. Repeatable.")
  private List<Path> backgrounds = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Design asked = new Design(task, Objects.requireNonNullElse(scale, Design.Scale.EDGE), without);
    String from =
        startingModel != null
            ? startingModel
            : data == null ? "" : asked.scale().name().toLowerCase(Locale.ROOT);
    Design design = from.isEmpty() ? asked : OnnxFile.read(task.modelFile(from)).design();
    if (design.task() != task || (scale != null && !design.equals(asked))) {
      throw new BadInputException(from + " is a " + design.name() + " model, not " + asked.name());
    }
    Recipe usual = from.isEmpty() ? Recipe.of(design) : Recipe.of(design).forFineTuning(task);
    Recipe recipe =
        new Recipe(
            Objects.requireNonNullElse(steps, usual.steps()),
            Objects.requireNonNullElse(batchSize, usual.batchSize()),
            Objects.requireNonNullElse(cropPx, usual.cropPx()),
            Objects.requireNonNullElse(learningRate, usual.learningRate()),
            usual.weightDecay(),
            usual.restarts(),
            usual.binaryLoss());
    Photographs photographs = Photographs.read(backgrounds);
    LabelledSet site = data == null ? null : new LabelledSet(task, data);
    Plan plan =
        new Plan(
            design,
            recipe,
            seed,
            maxBlurDeg,
            photographs.count(),
            site == null ? 0 : site.pictures(LabelledSet.Part.TRAIN).size(),
            from);
    System.out.println(
        new TrainingRun(plan, Lessons.of(plan, photographs, site), out).runTo(recipe.steps()));
    return 0;
  }
}
