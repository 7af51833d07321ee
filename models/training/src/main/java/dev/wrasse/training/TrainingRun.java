package dev.wrasse.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.training.GradientCollector;
import ai.djl.training.ParameterStore;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.evaluation.Scores;
import dev.wrasse.training.network.Network;
import dev.wrasse.training.network.NetworkBlock;
import dev.wrasse.training.network.OnnxFile;
import dev.wrasse.vision.ModelCard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Trains one network in one folder, carrying on from that folder's checkpoint if it has one. */
final class TrainingRun {
  private static final Logger LOG = LoggerFactory.getLogger(TrainingRun.class);
  private static final int STEPS_PER_CHECKPOINT = 200;

  private final Plan plan;
  private final Network network;
  private final Lessons lessons;
  private final Path folder;
  private final Path checkpointFile;
  private final Path modelFile;

  TrainingRun(Plan plan, Lessons lessons, Path folder) {
    this.plan = plan;
    this.lessons = lessons;
    this.folder = folder;
    network = plan.design().build();
    checkpointFile = folder.resolve("checkpoint.cbor");
    modelFile = folder.resolve(plan.design().name() + ".onnx");
  }

  /** Trains until the plan has reached {@code lastStep}, and returns the exported model. */
  Path runTo(int lastStep) throws IOException {
    Checkpoint start =
        Files.exists(checkpointFile) ? Checkpoint.read(checkpointFile, plan) : beginning();
    List<Curves.Point> curves = new ArrayList<>(start.curves());
    try (NDManager manager = PyTorch.engine().newBaseManager();
        ProgressBar bar = progressBar(start.step())) {
      NetworkBlock block = new NetworkBlock(network, start.weights(), manager);
      AdamW optimiser = new AdamW(network, block, plan.recipe().weightDecay(), start.moments());
      DoubleSummaryStatistics losses = new DoubleSummaryStatistics();
      if (start.step() >= lastStep) {
        publish(start);
      }
      for (int step = start.step() + 1; step <= lastStep; step++) {
        losses.accept(backpropagate(step, block, manager));
        optimiser.update(step, plan.learningRateAt(step));
        bar.stepTo(step)
            .setExtraMessage(String.format(Locale.ROOT, "loss %.3f", losses.getAverage()));
        if (step % STEPS_PER_CHECKPOINT == 0 || step == lastStep) {
          Double heldOut = heldOutScore(block, manager);
          curves.add(
              new Curves.Point(step, plan.learningRateAt(step), losses.getAverage(), heldOut));
          Checkpoint now =
              new Checkpoint(
                  Checkpoint.FORMAT,
                  plan,
                  step,
                  start.earlierRuns(),
                  curves,
                  block.values(),
                  optimiser.moments());
          DurableFiles.write(checkpointFile, now.toBytes());
          publish(now);
          LOG.atLevel(onTerminal() ? Level.DEBUG : Level.INFO)
              .addKeyValue("step", step)
              .addKeyValue("of", plan.recipe().steps())
              .addKeyValue("loss", (float) losses.getAverage())
              .addKeyValue("held_out", heldOut)
              .log("checkpoint saved");
          losses = new DoubleSummaryStatistics();
        }
      }
    }
    return modelFile;
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static boolean onTerminal() {
    return System.console() != null;
  }

  /** Drawn only on a terminal; elsewhere each checkpoint is logged. */
  private ProgressBar progressBar(int done) {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName(plan.design().name())
            .setInitialMax(plan.recipe().steps())
            .startsFrom(done, Duration.ZERO)
            .setStyle(ProgressBarStyle.ASCII);
    return (!onTerminal()
            ? bar.setConsumer(new DelegatingProgressBarConsumer(line -> {}, 80))
            : bar)
        .build();
  }

  private Checkpoint beginning() throws IOException {
    if (Files.exists(modelFile)) {
      throw new BadInputException(modelFile + " would be overwritten; choose another --out");
    }
    if (plan.startingModel().isEmpty()) {
      return new Checkpoint(
          Checkpoint.FORMAT,
          plan,
          0,
          List.of(),
          List.of(),
          network.initialValues(plan.seed()),
          Map.of());
    }
    Path from = network.task().modelFile(plan.startingModel());
    List<ModelCard.Run> earlier = ModelCard.check(from).map(ModelCard::training).orElse(List.of());
    return new Checkpoint(
        Checkpoint.FORMAT, plan, 0, earlier, List.of(), OnnxFile.read(from).values(), Map.of());
  }

  private void publish(Checkpoint state) throws IOException {
    byte[] model = OnnxFile.export(network, state.weights());
    List<ModelCard.Run> runs =
        Stream.concat(state.earlierRuns().stream(), Stream.of(plan.describe(state.step())))
            .toList();
    DurableFiles.write(modelFile, model);
    DurableFiles.write(
        ModelCard.fileFor(modelFile),
        ModelCard.of(model, plan.design().name(), network.parameters(), runs).toBytes());
    Curves.write(folder, state.curves());
  }

  private float backpropagate(int step, NetworkBlock block, NDManager manager) {
    List<Example> drawn =
        IntStream.range(0, plan.recipe().batchSize())
            .mapToObj(index -> lessons.examples().apply(plan.exampleSeed(step, index)))
            .toList();
    try (NDManager scope = manager.newSubManager();
        GradientCollector gradients = manager.getEngine().newGradientCollector()) {
      Batch batch = Batch.of(drawn, network.task().classes(), scope);
      NDArray scores =
          block
              .forward(new ParameterStore(scope, false), batch.inputs(), !plan.freezesNorms())
              .head();
      NDArray loss = batch.loss(network.task(), plan.recipe().binaryLoss(), scores);
      if (!Float.isFinite(loss.getFloat())) {
        throw new BadInputException(
            "training diverged at step " + step + "; lower --learning-rate");
      }
      gradients.backward(loss);
      return loss.getFloat();
    }
  }

  private @Nullable Double heldOutScore(NetworkBlock block, NDManager manager) {
    Scores scores = new Scores(network.task());
    for (Example example : lessons.heldOut()) {
      try (NDManager scope = manager.newSubManager()) {
        NDList inputs = Batch.of(List.of(example), network.task().classes(), scope).inputs();
        NDArray ids =
            block
                .forward(new ParameterStore(scope, false), inputs, false)
                .head()
                .transpose(0, 2, 3, 1)
                .argMax(3);
        scores.add(
            example.labels(),
            new Mask(example.labels().size(), ids.toType(DataType.UINT8, false).toByteArray()));
      }
    }
    return Double.isNaN(scores.headline()) ? null : scores.headline();
  }
}
