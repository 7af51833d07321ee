package dev.wrasse.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.convolutional.Conv2d;
import ai.djl.training.ParameterStore;
import ai.onnx.proto.OnnxMl;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.training.evaluation.Scores;
import dev.wrasse.training.network.Design;
import dev.wrasse.training.network.Network;
import dev.wrasse.training.network.NetworkBlock;
import dev.wrasse.training.network.OnnxFile;
import dev.wrasse.vision.ModelCard;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  @TempDir Path folder;

  private static Plan plan(String design, int steps, int batchSize, double learningRate) {
    Design named = Design.named(design).orElseThrow();
    Recipe usual = Recipe.of(named);
    return new Plan(
        named,
        new Recipe(
            steps,
            batchSize,
            64,
            learningRate,
            usual.weightDecay(),
            usual.restarts(),
            usual.binaryLoss()),
        1,
        12,
        0,
        0,
        "");
  }

  private Path run(Plan plan, String name, int lastStep) throws IOException {
    return new TrainingRun(plan, Lessons.of(plan, Photographs.none(), null), folder.resolve(name))
        .runTo(lastStep);
  }

  /** Between them these use every operator but Scaled, which the next test covers. */
  @ParameterizedTest
  @CsvSource({"CRACK, edge", "BLADE, edge", "CRACK, paper", "BLADE, paper"})
  void aShippedModelScoresAsItsTrainedNetworkDoes(Task task, String size) throws Exception {
    assertAgreement(task.modelFile(size));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "crack-reduced-without-fri",
        "crack-reduced-without-mgaf",
        "blade-reduced-without-entropy",
        "blade-reduced-without-neighbours"
      })
  void anAblationTrainsAndExports(String design) throws Exception {
    assertAgreement(run(plan(design, 2, 2, 0.001), "run", 2));
  }

  private static void assertAgreement(Path file) throws Exception {
    OnnxFile.Contents contents = OnnxFile.read(file);
    Network network = contents.design().build();
    Task task = network.task();
    Example example;
    Segmentation found;
    try (OnnxModel model = new OnnxModel(task, file)) {
      example = GeneratedExamples.testing(task, model).draw(2);
      found = model.run(example.input());
    }
    float[] trained;
    try (NDManager scope = PyTorch.engine().newBaseManager()) {
      trained =
          new NetworkBlock(network, contents.values(), scope)
              .forward(
                  new ParameterStore(scope, false),
                  Batch.of(List.of(example), task.classes(), scope).inputs(),
                  false)
              .head()
              .softmax(1)
              .toFloatArray();
    }
    float[] exactConfidence =
        unroundedConfidence(Files.readAllBytes(file), example, network.inputSize());
    int pixels = network.inputSize().pixels();
    double worst = 0;
    double worstRounded = 0;
    for (int pixel = 0; pixel < pixels; pixel++) {
      float chosen = trained[found.classes().values()[pixel] * pixels + pixel];
      worst = Math.max(worst, Math.abs(chosen - exactConfidence[pixel] / 255));
      worstRounded =
          Math.max(
              worstRounded,
              Math.abs(Byte.toUnsignedInt(found.confidence().values()[pixel]) - 255 * chosen));
    }
    System.out.println(
        "measured: " + contents.design().name() + " export differs by at most " + worst);
    assertThat(worst).isLessThan(1e-4);
    assertThat(worstRounded).isLessThan(1.1);
  }

  /** Runs the export with the input of its last cast as an output of its own. */
  private static float[] unroundedConfidence(byte[] exported, Example example, Size size)
      throws Exception {
    OnnxMl.ModelProto.Builder model = OnnxMl.ModelProto.parseFrom(exported).toBuilder();
    String tensor = model.getGraph().getNode(model.getGraph().getNodeCount() - 1).getInput(0);
    model.getGraphBuilder().addOutputBuilder().setName(tensor);
    OrtEnvironment ort = OrtEnvironment.getEnvironment();
    Map<String, OnnxTensor> inputs = new HashMap<>();
    for (var picture : example.input().pictures().entrySet()) {
      inputs.put(
          picture.getKey(),
          OnnxTensor.createTensor(
              ort,
              ByteBuffer.wrap(picture.getValue().bgr()),
              new long[] {1, size.height(), size.width(), 3},
              OnnxJavaType.UINT8));
    }
    for (var weight : example.input().weights().entrySet()) {
      inputs.put(
          weight.getKey(),
          OnnxTensor.createTensor(ort, new float[][][][] {{{{weight.getValue()}}}}));
    }
    try (OrtSession session = ort.createSession(model.build().toByteArray())) {
      inputs.keySet().retainAll(session.getInputNames());
      try (OrtSession.Result result = session.run(inputs, Set.of(tensor))) {
        return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"crack-paper, 4.09e6", "blade-paper, 4.0e6"})
  void thePaperNetworksAreNearTheirStatedSizes(String design, double parameters) {
    assertThat((double) Design.named(design).orElseThrow().build().parameters())
        .isCloseTo(parameters, withinPercentage(6));
  }

  /** Each of these is marked as supported in onnx-tensorrt's docs/operators.md for TensorRT 10. */
  @ParameterizedTest
  @CsvSource({"CRACK, edge", "BLADE, edge", "CRACK, paper", "BLADE, paper"})
  void aShippedModelUsesOnlyWhatTensorRtSupports(Task task, String size) throws IOException {
    OnnxMl.GraphProto graph =
        OnnxMl.ModelProto.parseFrom(Files.readAllBytes(task.modelFile(size))).getGraph();
    assertThat(graph.getNodeList().stream().map(OnnxMl.NodeProto::getOpType))
        .isSubsetOf(
            "Add",
            "BatchNormalization",
            "Cast",
            "Concat",
            "Conv",
            "DepthToSpace",
            "Div",
            "Erf",
            "Exp",
            "GlobalAveragePool",
            "GlobalMaxPool",
            "GreaterOrEqual",
            "LayerNormalization",
            "MatMul",
            "Max",
            "Mul",
            "ReduceMean",
            "Relu",
            "Reshape",
            "Resize",
            "Shape",
            "Sigmoid",
            "Slice",
            "Softmax",
            "Sqrt",
            "Sub",
            "Sum",
            "Tanh",
            "Transpose");
    // Only a Cast may touch uint8, and only at the graph's edge.
    List<String> bytes =
        Stream.concat(graph.getInputList().stream(), graph.getOutputList().stream())
            .filter(
                edge ->
                    edge.getType().getTensorType().getElemType()
                        == OnnxMl.TensorProto.DataType.UINT8_VALUE)
            .map(OnnxMl.ValueInfoProto::getName)
            .toList();
    assertThat(
            graph.getNodeList().stream()
                .filter(
                    node -> bytes.contains(node.getInput(0)) || bytes.contains(node.getOutput(0))))
        .hasSameSizeAs(bytes)
        .allMatch(node -> node.getOpType().equals("Cast"));
  }

  /** Why IEWSTF's decoder may fuse before it upsamples. */
  @Test
  void aProjectionGivesTheSameBeforeOrAfterInterpolation() {
    try (NDManager scope = PyTorch.engine().newBaseManager()) {
      NDArray features = scope.randomNormal(new Shape(1, 8, 5, 5));
      NDArray kernel = scope.randomNormal(new Shape(4, 8, 1, 1));
      UnaryOperator<NDArray> project = in -> Conv2d.conv2d(in, kernel).head();
      UnaryOperator<NDArray> grow =
          in -> in.getNDArrayInternal().interpolation(new long[] {20, 20}, 1, false);
      assertThat(
              project
                  .apply(grow.apply(features))
                  .sub(grow.apply(project.apply(features)))
                  .abs()
                  .max()
                  .getFloat())
          .isLessThan(1e-5f);
    }
  }

  @Test
  void theDamPapersScheduleRestartsTwiceWithDoublingCycles() {
    Plan plan = plan("crack-paper", 700, 4, 0.001);
    assertThat(
            IntStream.range(20, 700)
                .filter(step -> plan.learningRateAt(step + 1) > plan.learningRateAt(step) + 1e-4))
        .zipSatisfy(
            List.of(100, 300),
            (found, expected) -> assertThat(found).isCloseTo(expected, within(1)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"crack-edge", "blade-reduced"})
  void aResumedRunEndsWithTheSameWeightsAsAnUnbrokenOne(String design) throws IOException {
    Plan plan = plan(design, 6, 2, 0.004);
    Path whole = run(plan, "whole", 6);
    byte[] halfway = Files.readAllBytes(run(plan, "broken", 3));
    assertThat(Files.readAllBytes(run(plan, "broken", 6)))
        .isEqualTo(Files.readAllBytes(whole))
        .isNotEqualTo(halfway);
    assertThat(Files.readAllLines(folder.resolve("broken/curves.csv"))).hasSize(3);
    assertThat(ModelCard.check(whole).orElseThrow().training())
        .singleElement()
        .matches(run -> run.steps() == 6 && run.seed() == 1);
    assertThatThrownBy(() -> run(plan(design, 9, 2, 0.004), "whole", 9))
        .hasMessageContaining("belongs to");
  }

  @Test
  void trainingFromNothingLearnsSomethingOfCracks() throws IOException {
    Scores scores = new Scores(Task.CRACK);
    try (OnnxModel model =
        new OnnxModel(Task.CRACK, run(plan("crack-edge", 120, 6, 0.01), "run", 120))) {
      LongStream.range(0, 12)
          .mapToObj(GeneratedExamples.testing(Task.CRACK, model)::draw)
          .forEach(example -> scores.add(example.labels(), model.run(example.input()).classes()));
    }
    assertThat(scores.strictF1()).isGreaterThan(0.15);
  }

  @Test
  void scoresFollowTheirDefinitions() {
    Size size = new Size(10, 1);
    Scores scores = new Scores(Task.CRACK);
    scores.add(
        new Mask(size, new byte[] {1, 1, 0, 0, 0, 0, 0, 0, 0, 0}),
        new Mask(size, new byte[] {0, 1, 0, 1, 0, 0, 0, 1, 0, 2}));
    assertThat(scores.strictF1()).isEqualTo(2.0 / (2 + 2 + 1));
    assertThat(scores.tolerantF1()).isCloseTo(0.8, within(1e-9));
    assertThat(scores.iouByClass()).isEqualTo(Map.of("background", 5 / 9.0, "crack", 0.25));
  }
}
