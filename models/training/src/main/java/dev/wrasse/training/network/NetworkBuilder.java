package dev.wrasse.training.network;

import dev.wrasse.vision.Task;
import java.util.ArrayList;
import java.util.List;

/** Appends operators and keeps count of channels. */
final class NetworkBuilder {
  /** The output of an operator. */
  record Features(int op, int channels) {}

  private final List<Op> ops = new ArrayList<>();

  Features append(Op op, int channels) {
    ops.add(op);
    return new Features(ops.size() - 1, channels);
  }

  Features pixels(String name) {
    return append(new Op.Pixels(name), 3);
  }

  Features add(Features left, Features right) {
    return arithmetic(left, Op.Operation.ADD, right);
  }

  Features multiply(Features left, Features right) {
    return arithmetic(left, Op.Operation.MULTIPLY, right);
  }

  Features arithmetic(Features left, Op.Operation operation, Features right) {
    return append(new Op.Arithmetic(left.op, operation, right.op), left.channels);
  }

  Features concat(List<Features> parts) {
    return append(
        new Op.Concat(parts.stream().map(Features::op).toList()),
        parts.stream().mapToInt(Features::channels).sum());
  }

  Features relu(Features in) {
    return append(new Op.Activation(in.op, Op.Curve.RELU), in.channels);
  }

  Features gelu(Features in) {
    return append(new Op.Activation(in.op, Op.Curve.GELU), in.channels);
  }

  Features sigmoid(Features in) {
    return append(new Op.Activation(in.op, Op.Curve.SIGMOID), in.channels);
  }

  Features mean(Features in) {
    return append(new Op.Pool(in.op, false), in.channels);
  }

  Features interpolate(Features in, int factor) {
    return factor == 1 ? in : append(new Op.Upsample(in.op, factor, true), in.channels);
  }

  Features batchNorm(Features in, String name) {
    return append(new Op.BatchNorm(in.op, name + ".norm", in.channels), in.channels);
  }

  Features layerNorm(Features in, String name) {
    return append(new Op.LayerNorm(in.op, name + ".norm", in.channels), in.channels);
  }

  /** A convolution with a bias. */
  Features conv(Features in, String name, int channels, int kernel, int stride) {
    return append(
        new Op.Conv(in.op, name, in.channels, channels, kernel, stride, 1, true), channels);
  }

  /** A fully connected layer, applied to each pixel. */
  Features dense(Features in, String name, int channels) {
    return conv(in, name, channels, 1, 1);
  }

  Features depthwise(Features in, String name, int stride) {
    return append(
        new Op.Conv(
            in.op, name + ".depthwise", in.channels, in.channels, 3, stride, in.channels, true),
        in.channels);
  }

  /** A convolution and its batch norm. */
  Features linear(Features in, String name, int channels, int kernel, int stride) {
    return batchNorm(
        append(new Op.Conv(in.op, name, in.channels, channels, kernel, stride, 1, false), channels),
        name);
  }

  Features layer(Features in, String name, int channels, int kernel, int stride) {
    return relu(linear(in, name, channels, kernel, stride));
  }

  Features residual(Features in, String name) {
    return relu(add(linear(in, name, in.channels, 3, 1), in));
  }

  /** Scores for every pixel of each cell of {@code cellPx} squared pixels. */
  Features scores(Features in, Task task, int cellPx) {
    return dense(in, "scores", task.classes() * cellPx * cellPx);
  }

  /** The last operator must have given scores. */
  Network finish(Design design, int cellPx) {
    return new Network(design, cellPx, ops);
  }
}
