package dev.wrasse.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDManager;
import ai.djl.training.ParameterStore;
import ai.onnx.proto.OnnxMl;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Split;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.training.evaluation.Scores;
import dev.wrasse.training.network.EdgeNetworks;
import dev.wrasse.training.network.Network;
import dev.wrasse.training.network.NetworkBlock;
import dev.wrasse.training.network.OnnxFile;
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
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrainingTest {
  @TempDir Path folder;

  /** Between them the two networks use every operator. */
  @ParameterizedTest
  @EnumSource(Task.class)
  void theExportScoresAsTheTrainedNetworkDoes(Task task) throws Exception {
    Network network = EdgeNetworks.of(task);
    Map<String, float[]> values = OnnxFile.readValues(network, task.modelFile("edge"));
    Example example =
        new GeneratedExamples(task, Split.TEST, network.inputSize(), Photographs.none()).draw(2);
    byte[] exported = OnnxFile.export(network, values);

    float[] trained;
    try (NDManager scope = PyTorch.engine().newBaseManager()) {
      trained =
          new NetworkBlock(network, values, scope)
              .forward(
                  new ParameterStore(scope, false),
                  Batch.of(List.of(example), task.classes(), scope).inputs(),
                  false)
              .head()
              .softmax(1)
              .toFloatArray();
    }
    Segmentation found;
    try (OnnxModel model =
        new OnnxModel(task, Files.write(folder.resolve("model.onnx"), exported))) {
      found = model.run(example.input());
    }
    float[] exactConfidence = unroundedConfidence(exported, example, network.inputSize());

    int pixels = network.inputSize().pixels();
    double worst = 0;
    for (int pixel = 0; pixel < pixels; pixel++) {
      float chosen = trained[found.classes().values()[pixel] * pixels + pixel];
      worst = Math.max(worst, Math.abs(chosen - exactConfidence[pixel] / 255));
      assertThat(Byte.toUnsignedInt(found.confidence().values()[pixel]) - 255 * chosen)
          .isBetween(-1.1f, 0.1f);
    }
    System.out.println("measured: " + task + " export differs by at most " + worst);
    assertThat(worst).isLessThan(1e-4);
  }

  /** Runs the export with the input of its last cast as an output of its own. */
  private static float[] unroundedConfidence(byte[] exported, Example example, Size size)
      throws Exception {
    OnnxMl.ModelProto.Builder model = OnnxMl.ModelProto.parseFrom(exported).toBuilder();
    String tensor = model.getGraph().getNode(model.getGraph().getNodeCount() - 2).getInput(0);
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
    try (OrtSession session = ort.createSession(model.build().toByteArray());
        OrtSession.Result result = session.run(inputs, Set.of(tensor))) {
      return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
    }
  }

  @ParameterizedTest
  @EnumSource(Task.class)
  void aResumedRunEndsWithTheSameWeightsAsAnUnbrokenOne(Task task) throws IOException {
    Plan plan = new Plan(task, 6, 2, 64, 0.004, 1, 0, false, "");
    Path whole = new TrainingRun(plan, Photographs.none(), folder.resolve("whole")).runTo(6);
    byte[] halfway =
        Files.readAllBytes(
            new TrainingRun(plan, Photographs.none(), folder.resolve("broken")).runTo(3));
    Path resumed = new TrainingRun(plan, Photographs.none(), folder.resolve("broken")).runTo(6);

    assertThat(Files.readAllBytes(resumed))
        .isEqualTo(Files.readAllBytes(whole))
        .isNotEqualTo(halfway);
    assertThatThrownBy(
            () ->
                new TrainingRun(
                        new Plan(task, 9, 2, 64, 0.004, 1, 0, false, ""),
                        Photographs.none(),
                        folder.resolve("whole"))
                    .runTo(9))
        .hasMessageContaining("belongs to");
  }

  @Test
  void trainingFromNothingLearnsSomethingOfCracks() throws IOException {
    Path trained =
        new TrainingRun(
                new Plan(Task.CRACK, 120, 6, 64, 0.01, 1, 0, false, ""), Photographs.none(), folder)
            .runTo(120);

    Scores scores = new Scores(Task.CRACK);
    try (OnnxModel model = new OnnxModel(Task.CRACK, trained)) {
      LongStream.range(0, 12)
          .mapToObj(
              new GeneratedExamples(Task.CRACK, Split.TEST, model.inputSize(), Photographs.none())
                  ::draw)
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
