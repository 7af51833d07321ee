package dev.wrasse.agent.cli;

import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which task, and with which model. */
final class ModelOptions {
  @Parameters(index = "0", paramLabel = "crack|blade", description = "What to look for.")
  private Task task;

  @Option(
      names = "--model",
      paramLabel = "edge|FILE",
      description = "The shipped weights, or an ONNX file (default ${DEFAULT-VALUE}).")
  private String model = "edge";

  Task task() {
    return task;
  }

  OnnxModel load() {
    return new OnnxModel(task, task.modelFile(model));
  }
}
