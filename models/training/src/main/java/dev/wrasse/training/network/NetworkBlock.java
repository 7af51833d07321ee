package dev.wrasse.training.network;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.AbstractBlock;
import ai.djl.training.ParameterStore;
import ai.djl.util.PairList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Interprets a {@link Network} with DJL. It takes inputs by name and gives N x classes x H x W. */
public final class NetworkBlock extends AbstractBlock {

  private final Network network;
  private final Map<String, NDArray> tensors = new LinkedHashMap<>();

  public NetworkBlock(Network network, Map<String, float[]> values, NDManager manager) {
    this.network = network;
    for (Weights weights : network.weights()) {
      Shape shape = new Shape(weights.shape().stream().mapToLong(Integer::longValue).toArray());
      NDArray tensor = manager.create(requireNonNull(values.get(weights.name())), shape);
      tensor.setRequiresGradient(weights.isLearned());
      tensors.put(weights.name(), tensor);
    }
  }

  public NDArray tensor(Weights weights) {
    return requireNonNull(tensors.get(weights.name()));
  }

  /** A copy of every parameter, by name. */
  public Map<String, float[]> values() {
    Map<String, float[]> values = new HashMap<>();
    tensors.forEach((name, tensor) -> values.put(name, tensor.toFloatArray()));
    return values;
  }

  @Override
  protected NDList forwardInternal(
      ParameterStore store, NDList inputs, boolean training, PairList<String, Object> options) {
    List<NDArray> results = new ArrayList<>();
    TorchOps torch = new TorchOps(results, inputs, training);
    for (Op op : network.ops()) {
      results.add(torch.apply(op, op.weights().stream().map(this::tensor).toList()));
    }
    NDArray cells = results.get(results.size() - 1);
    long rows = cells.getShape().get(2);
    long columns = cells.getShape().get(3);
    int classes = network.task().classes();
    int cellPx = network.cellPx();
    return new NDList(
        cells
            .reshape(-1, classes, cellPx, cellPx, rows, columns)
            .transpose(0, 1, 4, 2, 5, 3)
            .reshape(-1, classes, rows * cellPx, columns * cellPx));
  }

  @Override
  public Shape[] getOutputShapes(Shape[] inputShapes) {
    Shape picture = inputShapes[0];
    return new Shape[] {
      new Shape(picture.get(0), network.task().classes(), picture.get(1), picture.get(2))
    };
  }
}
