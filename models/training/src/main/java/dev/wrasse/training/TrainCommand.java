package dev.wrasse.training;

import dev.wrasse.core.Subcommand;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse train}. */
@Command(
    name = "train",
    description = "Train an edge model on generated scenes. Run it again to resume.")
public final class TrainCommand implements Subcommand {
  @Parameters(paramLabel = "crack|blade", description = "Which model.")
  private Task task;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "For the checkpoint and the ONNX file.")
  private Path out;

  @Option(names = "--steps", description = "Length of the schedule (default ${DEFAULT-VALUE}).")
  private int steps = 10_000;

  @Option(names = "--batch", description = "Examples in a step (default ${DEFAULT-VALUE}).")
  private int batchSize = 8;

  @Option(
      names = "--crop",
      paramLabel = "PX",
      description = "Side of an example (default ${DEFAULT-VALUE}).")
  private int cropPx = 192;

  @Option(names = "--learning-rate", description = "At its peak (default ${DEFAULT-VALUE}).")
  private double learningRate = 0.004;

  @Option(
      names = "--seed",
      description = "Fixes the first weights and every example (default ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(
      names = "--backgrounds",
      paramLabel = "DIR",
      description = "Real pictures with no crack and no rotor. Repeatable.")
  private List<Path> backgrounds = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "edge|FILE",
      description = "Start from this model's weights.")
  private String startingModel = "";

  @Option(
      names = "--freeze-norms",
      description = "With --from, keep its batch statistics. Suits small batches of large crops.")
  private boolean freezesNorms;

  @Override
  public Integer call() throws IOException {
    Photographs photographs = Photographs.read(backgrounds);
    Plan plan =
        new Plan(
            task,
            steps,
            batchSize,
            cropPx,
            learningRate,
            seed,
            photographs.count(),
            freezesNorms,
            startingModel);
    System.out.println(new TrainingRun(plan, photographs, out).runTo(steps));
    return 0;
  }
}
