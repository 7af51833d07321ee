package dev.wrasse.demo;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Bench;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Subcommand;
import dev.wrasse.sim.Clips;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code wrasse acceptance}. */
@Command(
    name = "acceptance",
    description =
        "Check this computer for service: every shipped model must run on the GPU, at 25 fps or more.",
    footer = {"", "Example:", "  wrasse acceptance --out checks"})
public final class AcceptanceCommand implements Subcommand {
  private static final double MIN_FPS = 25;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "For the generated clips and acceptance.json (default ${DEFAULT-VALUE}).")
  private Path out = Path.of("wrasse-acceptance");

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "To time for each model (default ${DEFAULT-VALUE}).")
  private int frames = 250;

  /** {@code faults} is empty if the model passes. */
  record Trial(String model, Bench.Result bench, List<String> faults) {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    BadInputException.requireInRange("--frames", frames, 2, 100_000);
    Files.createDirectories(out);
    int clipFrames = Math.min(frames, 100);
    List<Trial> trials = new ArrayList<>();
    for (Task task : Task.values()) {
      Path clip =
          task == Task.CRACK
              ? Clips.wall(out.resolve("wall.mp4"), clipFrames)
              : Clips.rotor(out.resolve("rotor.mp4"), clipFrames);
      for (String size : List.of("edge", "paper")) {
        System.err.println(
            "Loading " + task.id() + "-" + size + ". TensorRT's first build may take minutes.");
        Trial trial = trial(task, size, clip);
        trials.add(trial);
        System.out.printf(
            Locale.ROOT,
            "%s  %-11s %7.1f fps on %s  %s%n",
            trial.faults.isEmpty() ? "PASS" : "FAIL",
            trial.model,
            trial.bench.fps(),
            trial.bench.provider(),
            String.join("; ", trial.faults));
      }
    }
    Json.save(out.resolve("acceptance.json"), trials);
    return trials.stream().allMatch(trial -> trial.faults.isEmpty()) ? 0 : 1;
  }

  private Trial trial(Task task, String size, Path clip) throws IOException, InterruptedException {
    try (OnnxModel model =
        new OnnxModel(
            task,
            task.modelFile(size),
            Inference.forUser(Inference.Provider.AUTO, Inference.PIPELINE_RUNS))) {
      Bench.Result bench = Bench.run(model, clip, frames);
      List<String> faults = new ArrayList<>();
      if (model.provider().equals(Inference.Provider.CPU.id())) {
        faults.add("fell back to the CPU (" + String.join(", ", model.passedOver()) + ")");
      }
      if (bench.fps() < MIN_FPS) {
        faults.add("under " + (int) MIN_FPS + " fps");
      }
      return new Trial(task.id() + "-" + size, bench, faults);
    }
  }
}
