package dev.wrasse.vision;

import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command-line options that say which task, and with which model. */
public final class ModelChoice {
  @Parameters(index = "0", paramLabel = "crack|blade", description = "What to look for.")
  private Task task;

  @Option(
      names = "--model",
      paramLabel = "edge|paper|FILE",
      description = "Shipped weights, or an ONNX file (default ${DEFAULT-VALUE}).")
  private String model = "edge";

  @Option(
      names = "--provider",
      paramLabel = "auto|tensorrt|cuda|cpu",
      description = "Where to run it (default auto, the first of those that works).")
  private Inference.Provider provider = Inference.Provider.AUTO;

  public Task task() {
    return task;
  }

  public OnnxModel load() {
    return load(1);
  }

  public OnnxModel load(int concurrentRuns) {
    return new OnnxModel(task, task.modelFile(model), Inference.forUser(provider, concurrentRuns));
  }
}
