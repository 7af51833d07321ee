package dev.wrasse.agent.cli;

import dev.wrasse.agent.analysis.Bench;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.ModelChoice;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse bench}. */
@Command(
    name = "bench",
    description = "Time the live pipeline, unpaced, on a clip that is looped as needed.",
    footer = {"", "Example:", "  wrasse bench crack dive.mp4 --json"})
public final class BenchCommand implements Callable<Integer> {
  @Mixin private ModelChoice models;

  @Parameters(index = "1", paramLabel = "CLIP")
  private Path clip;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "To time, after a warm-up (default ${DEFAULT-VALUE}).")
  private int frames = 300;

  @Mixin private Output output;

  @Override
  public Integer call() throws IOException, InterruptedException {
    BadInputException.requireInRange("--frames", frames, 10, 1_000_000);
    InputFiles.requireContent(clip);
    try (OnnxModel model = models.load(Inference.PIPELINE_RUNS)) {
      return output.print(Bench.run(model, clip, frames));
    }
  }
}
