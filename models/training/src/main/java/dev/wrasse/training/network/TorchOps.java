package dev.wrasse.training.network;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.convolutional.Conv2d;
import ai.djl.nn.norm.BatchNorm;
import ai.djl.nn.norm.LayerNorm;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Each operator in DJL's terms. The activation is always the receiver of a call, because a result
 * belongs to its receiver's memory scope.
 *
 * @param results those of the operators before this one
 */
record TorchOps(List<NDArray> results, NDList inputs, boolean training) {
  private static final float RUNNING_STATISTICS_KEPT = 0.95f;
  private static final int NEAREST = 0;
  private static final int BILINEAR = 1;

  NDArray apply(Op op, List<NDArray> weights) {
    if (op instanceof Op.Pixels pixels) {
      return inputs
          .get(pixels.name())
          .toType(DataType.FLOAT32, false)
          .sub(Op.Pixels.MID_GREY)
          .mul(Op.Pixels.GAIN)
          .transpose(0, 3, 1, 2);
    } else if (op instanceof Op.Weighted weighted) {
      return results.get(weighted.input()).mul(inputs.get(weighted.name()));
    } else if (op instanceof Op.Scaled scaled) {
      return results.get(scaled.input()).mul(scaled.factor());
    } else if (op instanceof Op.Conv conv) {
      return convolve(conv, weights);
    } else if (op instanceof Op.BatchNorm norm) {
      return BatchNorm.batchNorm(
              results.get(norm.input()),
              weights.get(2),
              weights.get(3),
              weights.get(0),
              weights.get(1),
              1,
              RUNNING_STATISTICS_KEPT,
              Op.BatchNorm.EPSILON,
              training)
          .head();
    } else if (op instanceof Op.LayerNorm norm) {
      return LayerNorm.layerNorm(
              results.get(norm.input()).transpose(0, 2, 3, 1),
              new Shape(norm.channels()),
              weights.get(0),
              weights.get(1),
              Op.LayerNorm.EPSILON)
          .head()
          .transpose(0, 3, 1, 2);
    } else if (op instanceof Op.Activation activation) {
      NDArray in = results.get(activation.input());
      return switch (activation.curve()) {
        case RELU -> Activation.relu(in);
        case GELU -> Activation.gelu(in);
        case SIGMOID -> Activation.sigmoid(in);
      };
    } else if (op instanceof Op.Arithmetic arithmetic) {
      NDArray left = results.get(arithmetic.left());
      NDArray right = results.get(arithmetic.right());
      return switch (arithmetic.operation()) {
        case ADD -> left.add(right);
        case SUBTRACT -> left.sub(right);
        case MULTIPLY -> left.mul(right);
      };
    } else if (op instanceof Op.Concat concat) {
      return NDArrays.concat(new NDList(concat.inputs().stream().map(results::get).toList()), 1);
    } else if (op instanceof Op.Upsample upsample) {
      NDArray in = results.get(upsample.input());
      long[] size = {upsample.factor() * in.size(2), upsample.factor() * in.size(3)};
      return in.getNDArrayInternal()
          .interpolation(size, upsample.smooth() ? BILINEAR : NEAREST, false);
    } else if (op instanceof Op.PixelShuffle shuffle) {
      return shuffled(results.get(shuffle.input()), shuffle.factor());
    } else if (op instanceof Op.Pool pool) {
      return pooled(results.get(pool.input()), pool.peak());
    } else if (op instanceof Op.Attention attention) {
      return attend(attention);
    } else if (op instanceof Op.ChannelAttention attention) {
      return attendToChannels(attention);
    }
    return gate(results.get(((Op.ChannelGate) op).input()), weights);
  }

  private NDArray convolve(Op.Conv conv, List<NDArray> weights) {
    return Conv2d.conv2d(
            results.get(conv.input()),
            weights.get(0),
            conv.biased() ? weights.get(1) : null,
            new Shape(conv.stride(), conv.stride()),
            new Shape(conv.padding(), conv.padding()),
            new Shape(1, 1),
            conv.groups())
        .head();
  }

  // Shuffled with channels last, the layout in which PyTorch's convolutions are fastest on a CPU.
  private static NDArray shuffled(NDArray in, int factor) {
    return in.transpose(0, 2, 3, 1)
        .reshape(in.size(0), in.size(2), in.size(3), -1, factor, factor)
        .transpose(0, 1, 4, 2, 5, 3)
        .reshape(in.size(0), factor * in.size(2), factor * in.size(3), -1)
        .transpose(0, 3, 1, 2);
  }

  private static NDArray pooled(NDArray in, boolean peak) {
    return peak
        ? in.reshape(in.size(0), in.size(1), -1, 1).max(new int[] {2}, true)
        : in.sum(new int[] {2, 3}, true).div(in.size(2) * in.size(3));
  }

  private NDArray attend(Op.Attention op) {
    NDArray queries = results.get(op.queries());
    UnaryOperator<NDArray> byHead =
        in ->
            in.transpose(0, 2, 3, 1)
                .reshape(in.size(0), -1, op.heads(), op.channelsPerHead())
                .transpose(0, 2, 1, 3);
    return byHead
        .apply(queries)
        .matMul(byHead.apply(results.get(op.keys())).mul(op.scale()).transpose(0, 1, 3, 2))
        .softmax(3)
        .matMul(byHead.apply(results.get(op.values())))
        .transpose(0, 2, 1, 3)
        .reshape(queries.size(0), queries.size(2), queries.size(3), -1)
        .transpose(0, 3, 1, 2);
  }

  private NDArray attendToChannels(Op.ChannelAttention op) {
    NDArray features = results.get(op.f());
    return results
        .get(op.a1())
        .reshape(-1, op.channels(), 1)
        .matMul(results.get(op.a2()).reshape(-1, 1, op.channels()))
        .softmax(2)
        .matMul(features.reshape(features.size(0), op.channels(), -1))
        .reshape(features.getShape());
  }

  private static NDArray gate(NDArray in, List<NDArray> weights) {
    NDArray embedded =
        pooled(in.mul(in), false).add(Op.ChannelGate.EPSILON).sqrt().mul(weights.get(0));
    NDArray norm = embedded.square().mean(new int[] {1}, true).add(Op.ChannelGate.EPSILON).sqrt();
    return in.mul(embedded.div(norm).mul(weights.get(1)).add(weights.get(2)).tanh().add(1));
  }
}
