package dev.wrasse.training.network;

import static dev.wrasse.training.network.OnnxGraph.FLOAT;
import static dev.wrasse.training.network.OnnxGraph.UINT8;
import static dev.wrasse.training.network.OnnxGraph.integers;
import static dev.wrasse.training.network.OnnxGraph.real;
import static dev.wrasse.training.network.OnnxGraph.text;
import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.vision.ModelContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a network as ONNX that follows the {@link ModelContract}, and reads its weights back. */
public final class OnnxFile {
  private static final int IR_VERSION = 8;
  private static final int OPSET = 17;

  private final Network network;
  private final Map<String, float[]> values;
  private final OnnxGraph graph = new OnnxGraph();
  private final List<String> results = new ArrayList<>();

  private OnnxFile(Network network, Map<String, float[]> values) {
    this.network = network;
    this.values = values;
  }

  public static byte[] export(Network network, Map<String, float[]> values) {
    OnnxFile file = new OnnxFile(network, values);
    network.ops().forEach(op -> file.results.add(file.write(op)));
    file.writeOutputs(file.results.get(file.results.size() - 1));
    ModelProto.Builder model =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .setProducerName("wrasse")
            .setGraph(file.graph.build());
    model.addOpsetImportBuilder().setVersion(OPSET);
    model
        .addMetadataPropsBuilder()
        .setKey(ModelContract.VERSION_KEY)
        .setValue(ModelContract.VERSION);
    model.addMetadataPropsBuilder().setKey(ModelContract.TASK_KEY).setValue(network.task().id());
    model
        .addMetadataPropsBuilder()
        .setKey(ModelContract.WIDTH_KEY)
        .setValue(String.valueOf(network.inputSize().width()));
    model
        .addMetadataPropsBuilder()
        .setKey(ModelContract.HEIGHT_KEY)
        .setValue(String.valueOf(network.inputSize().height()));
    return model.build().toByteArray();
  }

  /** The weights of an export of this same network. */
  public static Map<String, float[]> readValues(Network network, Path file) {
    InputFiles.requireContent(file, 500);
    Map<String, float[]> stored = new HashMap<>();
    try {
      for (TensorProto tensor :
          ModelProto.parseFrom(Files.readAllBytes(file)).getGraph().getInitializerList()) {
        float[] data = new float[tensor.getFloatDataCount()];
        for (int i = 0; i < data.length; i++) {
          data[i] = tensor.getFloatData(i);
        }
        stored.put(tensor.getName(), data);
      }
    } catch (IOException e) {
      throw new BadInputException(file + " is not a readable ONNX file", e);
    }
    for (Weights weights : network.weights()) {
      if (stored.getOrDefault(weights.name(), new float[0]).length != weights.count()) {
        throw new BadInputException(
            file
                + " is not the edge "
                + network.task().id()
                + " network: "
                + weights.name()
                + " differs");
      }
    }
    return stored;
  }

  private String write(Op op) {
    if (op instanceof Op.Pixels pixels) {
      String bytes =
          graph.input(
              pixels.name(),
              UINT8,
              1,
              network.inputSize().height(),
              network.inputSize().width(),
              3);
      String planes =
          graph.node("Transpose", List.of(graph.cast(bytes, FLOAT)), integers("perm", 0, 3, 1, 2));
      return graph.node(
          "Mul",
          graph.node("Sub", planes, graph.constant(Op.Pixels.MID_GREY)),
          graph.constant(Op.Pixels.GAIN));
    } else if (op instanceof Op.Weighted weighted) {
      return graph.node(
          "Mul", results.get(weighted.input()), graph.input(weighted.name(), FLOAT, 1, 1, 1, 1));
    } else if (op instanceof Op.Conv conv) {
      int pad = conv.padding();
      return graph.node(
          "Conv",
          operands(conv.input(), op),
          integers("kernel_shape", conv.kernel(), conv.kernel()),
          integers("strides", conv.stride(), conv.stride()),
          integers("pads", pad, pad, pad, pad));
    } else if (op instanceof Op.BatchNorm norm) {
      return graph.node(
          "BatchNormalization", operands(norm.input(), op), real("epsilon", Op.BatchNorm.EPSILON));
    } else if (op instanceof Op.Relu relu) {
      return graph.node("Relu", results.get(relu.input()));
    } else if (op instanceof Op.Add add) {
      return graph.node("Add", results.get(add.left()), results.get(add.right()));
    } else if (op instanceof Op.Upsample upsample) {
      return graph.node(
          "Resize",
          List.of(results.get(upsample.input()), "", graph.constant(1, 1, 2, 2)),
          text("mode", "nearest"),
          text("nearest_mode", "floor"),
          text("coordinate_transformation_mode", "asymmetric"));
    }
    throw new IllegalArgumentException("no ONNX form for " + op);
  }

  private List<String> operands(int input, Op op) {
    List<String> operands = new ArrayList<>(List.of(results.get(input)));
    for (Weights weights : op.weights()) {
      operands.add(
          graph.floats(
              weights.name(), weights.shape(), requireNonNull(values.get(weights.name()))));
    }
    return operands;
  }

  /**
   * Decides each pixel before the cells are unfolded, so that only two planes are shuffled. It
   * works plane by plane, because ONNX Runtime's ArgMax and reductions across channels are not
   * vectorised.
   */
  private void writeOutputs(String cells) {
    long perClass = (long) network.cellPx() * network.cellPx();
    List<String> scores =
        IntStream.range(0, network.task().classes())
            .mapToObj(
                id ->
                    graph.node(
                        "Slice",
                        cells,
                        graph.longs(id * perClass),
                        graph.longs((id + 1) * perClass),
                        graph.longs(1)))
            .toList();
    String best = graph.node("Max", scores);
    List<String> idsIfBest =
        IntStream.range(1, scores.size())
            .mapToObj(
                id ->
                    graph.node(
                        "Mul",
                        graph.cast(graph.node("GreaterOrEqual", scores.get(id), best), FLOAT),
                        graph.constant((float) id)))
            .toList();
    String total =
        graph.node(
            "Sum",
            scores.stream()
                .map(score -> graph.node("Exp", graph.node("Sub", score, best)))
                .toList());
    writePlane(ModelContract.CLASSES, graph.node("Max", idsIfBest));
    writePlane(ModelContract.CONFIDENCE, graph.node("Div", graph.constant(255), total));
  }

  // TensorRT allows uint8 only at a graph's edges, so the cast comes last.
  private void writePlane(String name, String byCell) {
    int cellPx = network.cellPx();
    int height = network.inputSize().height();
    int width = network.inputSize().width();
    String folded =
        graph.node("Reshape", byCell, graph.longs(cellPx, cellPx, height / cellPx, width / cellPx));
    String unfolded = graph.node("Transpose", List.of(folded), integers("perm", 2, 0, 3, 1));
    graph.output(
        name,
        graph.cast(graph.node("Reshape", unfolded, graph.longs(1, height, width)), UINT8),
        UINT8,
        1,
        height,
        width);
  }
}
