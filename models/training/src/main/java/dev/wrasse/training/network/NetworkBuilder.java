package dev.wrasse.training.network;

import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.Task;
import java.util.ArrayList;
import java.util.List;

/** Appends operators and keeps count of channels. */
final class NetworkBuilder {
  /** The output of an operator. */
  record Features(int op, int channels) {}

  private final List<Op> ops = new ArrayList<>();

  private Features append(Op op, int channels) {
    ops.add(op);
    return new Features(ops.size() - 1, channels);
  }

  Features pixels(String name) {
    return append(new Op.Pixels(name), 3);
  }

  Features weighted(Features in, String weightName) {
    return append(new Op.Weighted(in.op, weightName), in.channels);
  }

  Features add(Features left, Features right) {
    return append(new Op.Add(left.op, right.op), left.channels);
  }

  Features relu(Features in) {
    return append(new Op.Relu(in.op), in.channels);
  }

  Features upsample(Features in) {
    return append(new Op.Upsample(in.op), in.channels);
  }

  /** A convolution and its batch norm. */
  Features linear(Features in, String name, int channels, int kernel, int stride) {
    Features convolved =
        append(new Op.Conv(in.op, name, in.channels, channels, kernel, stride, false), channels);
    return append(new Op.BatchNorm(convolved.op, name + ".norm", channels), channels);
  }

  Features layer(Features in, String name, int channels, int kernel, int stride) {
    return relu(linear(in, name, channels, kernel, stride));
  }

  Features residual(Features in, String name) {
    return relu(add(linear(in, name, in.channels, 3, 1), in));
  }

  /** Ends the network with scores for every pixel of each cell. */
  Network finish(Features in, Task task, Size inputSize, int cellPx) {
    ops.add(
        new Op.Conv(in.op, "scores", in.channels, task.classes() * cellPx * cellPx, 1, 1, true));
    return new Network(task, inputSize, cellPx, ops);
  }
}
