package dev.wrasse.training;

import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import ai.djl.training.ParameterStore;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.scenes.Split;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.training.network.EdgeNetworks;
import dev.wrasse.training.network.Network;
import dev.wrasse.training.network.NetworkBlock;
import dev.wrasse.training.network.OnnxFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Trains one network in one folder, carrying on from that folder's checkpoint if it has one. */
final class TrainingRun {
  private static final Logger LOG = LoggerFactory.getLogger(TrainingRun.class);
  private static final int STEPS_PER_CHECKPOINT = 200;

  private final Plan plan;
  private final Network network;
  private final GeneratedExamples examples;
  private final Path checkpointFile;
  private final Path modelFile;

  TrainingRun(Plan plan, Photographs photographs, Path folder) {
    this.plan = plan;
    network = EdgeNetworks.of(plan.task());
    examples =
        new GeneratedExamples(
            plan.task(), Split.TRAINING, new Size(plan.cropPx(), plan.cropPx()), photographs);
    checkpointFile = folder.resolve("checkpoint.json");
    modelFile = folder.resolve(plan.task().id() + "-edge.onnx");
  }

  /** Trains until the plan has reached {@code lastStep}, and returns the exported model. */
  Path runTo(int lastStep) throws IOException {
    Checkpoint start =
        Files.exists(checkpointFile) ? Checkpoint.read(checkpointFile, plan) : beginning();
    Engine engine = PyTorch.engine();
    try (NDManager manager = engine.newBaseManager()) {
      NetworkBlock block = new NetworkBlock(network, start.weights(), manager);
      AdamW optimiser = new AdamW(network, block, start.moments());
      DoubleSummaryStatistics losses = new DoubleSummaryStatistics();
      for (int step = start.step() + 1; step <= lastStep; step++) {
        losses.accept(backpropagate(step, block, manager));
        optimiser.update(step, plan.learningRateAt(step));
        if (step % STEPS_PER_CHECKPOINT == 0 || step == lastStep) {
          DurableFiles.write(modelFile, OnnxFile.export(network, block.values()));
          DurableFiles.write(
              checkpointFile,
              new Checkpoint(Checkpoint.FORMAT, plan, step, block.values(), optimiser.moments())
                  .toBytes());
          LOG.atInfo()
              .addKeyValue("step", step)
              .addKeyValue("of", plan.steps())
              .addKeyValue("loss", (float) losses.getAverage())
              .log("checkpoint saved");
          losses = new DoubleSummaryStatistics();
        }
      }
      DurableFiles.write(modelFile, OnnxFile.export(network, block.values()));
    }
    return modelFile;
  }

  private Checkpoint beginning() {
    Map<String, float[]> weights =
        plan.startingModel().isEmpty()
            ? network.initialValues(plan.seed())
            : OnnxFile.readValues(network, plan.task().modelFile(plan.startingModel()));
    return new Checkpoint(Checkpoint.FORMAT, plan, 0, weights, Map.of());
  }

  private float backpropagate(int step, NetworkBlock block, NDManager manager) {
    List<Example> drawn =
        IntStream.range(0, plan.batchSize())
            .mapToObj(index -> examples.draw(plan.exampleSeed(step, index)))
            .toList();
    try (NDManager scope = manager.newSubManager();
        GradientCollector gradients = manager.getEngine().newGradientCollector()) {
      Batch batch = Batch.of(drawn, plan.task().classes(), scope);
      NDArray loss =
          batch.loss(
              plan.task(),
              block
                  .forward(new ParameterStore(scope, false), batch.inputs(), !plan.freezesNorms())
                  .head());
      if (!Float.isFinite(loss.getFloat())) {
        throw new IllegalStateException(
            "training diverged at step " + step + "; lower --learning-rate");
      }
      gradients.backward(loss);
      return loss.getFloat();
    }
  }
}
