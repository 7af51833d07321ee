package dev.wrasse.training.network;

import static dev.wrasse.training.network.OnnxGraph.FLOAT;
import static dev.wrasse.training.network.OnnxGraph.UINT8;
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
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes a network as ONNX that follows the {@link ModelContract}, and reads its weights back. */
public final class OnnxFile {
  private static final int IR_VERSION = 8;
  private static final int OPSET = 17;

  private static final String DESIGN_KEY = "wrasse.network";

  private final Network network;
  private final OnnxGraph graph = new OnnxGraph();

  /** A network and its weights, as read back from an export. */
  public record Contents(Design design, Map<String, float[]> values) {}

  private OnnxFile(Network network) {
    this.network = network;
  }

  public static byte[] export(Network network, Map<String, float[]> values) {
    OnnxFile file = new OnnxFile(network);
    List<String> results = new ArrayList<>();
    OnnxOps ops = new OnnxOps(file.graph, network.inputSize(), results);
    for (Op op : network.ops()) {
      List<String> weights =
          op.weights().stream()
              .map(
                  each ->
                      file.graph.floats(
                          each.name(), each.shape(), requireNonNull(values.get(each.name()))))
              .toList();
      results.add(ops.write(op, weights));
    }
    file.writeOutputs(results.get(results.size() - 1));
    ModelProto.Builder model =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .setProducerName("wrasse")
            .setGraph(file.graph.build());
    model.addOpsetImportBuilder().setVersion(OPSET);
    new TreeMap<>(
            Map.of(
                ModelContract.VERSION_KEY,
                ModelContract.VERSION,
                ModelContract.TASK_KEY,
                network.task().id(),
                ModelContract.WIDTH_KEY,
                network.inputSize().width(),
                ModelContract.HEIGHT_KEY,
                network.inputSize().height(),
                DESIGN_KEY,
                network.design().name()))
        .forEach(
            (key, value) -> model.addMetadataPropsBuilder().setKey(key).setValue(value.toString()));
    return model.build().toByteArray();
  }

  public static Contents read(Path file) {
    InputFiles.requireContent(file, 500);
    ModelProto model;
    try {
      model = ModelProto.parseFrom(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new BadInputException(file + " is not a readable ONNX file", e);
    }
    Design design =
        model.getMetadataPropsList().stream()
            .filter(entry -> entry.getKey().equals(DESIGN_KEY))
            .findAny()
            .flatMap(entry -> Design.named(entry.getValue()))
            .orElseThrow(() -> new BadInputException(file + " was not made by wrasse train"));
    Map<String, float[]> stored = new HashMap<>();
    for (TensorProto tensor : model.getGraph().getInitializerList()) {
      float[] data = new float[tensor.getFloatDataCount()];
      for (int i = 0; i < data.length; i++) {
        data[i] = tensor.getFloatData(i);
      }
      stored.put(tensor.getName(), data);
    }
    for (Weights weights : design.build().weights()) {
      if (stored.getOrDefault(weights.name(), new float[0]).length != weights.count()) {
        throw new BadInputException(
            file + " is not the " + design.name() + " network: " + weights.name() + " differs");
      }
    }
    return new Contents(design, stored);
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
    // Two moves of one axis each take a fifth of the time of ONNX Runtime's general transpose.
    String byColumn =
        graph.reshape(byCell, cellPx, cellPx, (long) (height / cellPx) * (width / cellPx));
    String byRow =
        graph.reshape(graph.transpose(byColumn, 0, 2, 1), cellPx, height / cellPx, width);
    String plane = graph.reshape(graph.transpose(byRow, 1, 0, 2), 1, height, width);
    graph.output(name, plane, UINT8, 1, height, width);
  }
}
