package dev.wrasse.training.network;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.AbstractBlock;
import ai.djl.nn.Activation;
import ai.djl.nn.convolutional.Conv2d;
import ai.djl.nn.norm.BatchNorm;
import ai.djl.training.ParameterStore;
import ai.djl.util.PairList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Interprets a {@link Network} with DJL. It takes inputs by name and gives N x classes x H x W. */
public final class NetworkBlock extends AbstractBlock {
  private static final float RUNNING_STATISTICS_KEPT = 0.95f;
  private static final int NEAREST = 0;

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
    for (Op op : network.ops()) {
      results.add(apply(op, results, inputs, training));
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

  // The activation is always the receiver: a result belongs to its receiver's memory scope.
  private NDArray apply(Op op, List<NDArray> results, NDList inputs, boolean training) {
    List<NDArray> own = op.weights().stream().map(this::tensor).toList();
    if (op instanceof Op.Pixels pixels) {
      return inputs
          .get(pixels.name())
          .toType(DataType.FLOAT32, false)
          .sub(Op.Pixels.MID_GREY)
          .mul(Op.Pixels.GAIN)
          .transpose(0, 3, 1, 2);
    } else if (op instanceof Op.Weighted weighted) {
      return results.get(weighted.input()).mul(inputs.get(weighted.name()));
    } else if (op instanceof Op.Conv conv) {
      return Conv2d.conv2d(
              results.get(conv.input()),
              own.get(0),
              conv.biased() ? own.get(1) : null,
              new Shape(conv.stride(), conv.stride()),
              new Shape(conv.padding(), conv.padding()))
          .head();
    } else if (op instanceof Op.BatchNorm norm) {
      return BatchNorm.batchNorm(
              results.get(norm.input()),
              own.get(2),
              own.get(3),
              own.get(0),
              own.get(1),
              1,
              RUNNING_STATISTICS_KEPT,
              Op.BatchNorm.EPSILON,
              training)
          .head();
    } else if (op instanceof Op.Relu relu) {
      return Activation.relu(results.get(relu.input()));
    } else if (op instanceof Op.Add add) {
      return results.get(add.left()).add(results.get(add.right()));
    } else if (op instanceof Op.Upsample upsample) {
      NDArray in = results.get(upsample.input());
      return in.getNDArrayInternal()
          .interpolation(
              new long[] {2 * in.getShape().get(2), 2 * in.getShape().get(3)}, NEAREST, false);
    }
    throw new IllegalArgumentException("no DJL form for " + op);
  }

  @Override
  public Shape[] getOutputShapes(Shape[] inputShapes) {
    Shape picture = inputShapes[0];
    return new Shape[] {
      new Shape(picture.get(0), network.task().classes(), picture.get(1), picture.get(2))
    };
  }
}
