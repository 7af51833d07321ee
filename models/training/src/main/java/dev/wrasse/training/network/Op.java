package dev.wrasse.training.network;

import java.util.List;

/** One operator of a {@link Network}. Operands are the indices of earlier operators. */
public sealed interface Op {
  /** A named uint8 picture, N x H x W x 3, as N x 3 x H x W floats centred on zero. */
  record Pixels(String name) implements Op {
    public static final float MID_GREY = 128;
    public static final float GAIN = 1f / 64;
  }

  /** Scales each sample by a named input of shape N x 1 x 1 x 1. */
  record Weighted(int input, String name) implements Op {}

  /** Odd kernels are padded to keep the size; even ones cut the picture into patches. */
  record Conv(
      int input,
      String name,
      int inChannels,
      int outChannels,
      int kernel,
      int stride,
      boolean biased)
      implements Op {
    public int padding() {
      return kernel % 2 == 0 ? 0 : kernel / 2;
    }

    @Override
    public List<Weights> weights() {
      Weights kernels =
          new Weights(
              name + ".weight",
              List.of(outChannels, inChannels, kernel, kernel),
              Weights.Role.KERNEL);
      return biased
          ? List.of(kernels, new Weights(name + ".bias", List.of(outChannels), Weights.Role.BIAS))
          : List.of(kernels);
    }
  }

  /** Left unfolded in exports, so that a shipped file is also a starting point for training. */
  record BatchNorm(int input, String name, int channels) implements Op {
    public static final float EPSILON = 1e-5f;

    @Override
    public List<Weights> weights() {
      return List.of(
          new Weights(name + ".gain", List.of(channels), Weights.Role.GAIN),
          new Weights(name + ".bias", List.of(channels), Weights.Role.BIAS),
          new Weights(name + ".mean", List.of(channels), Weights.Role.RUNNING_MEAN),
          new Weights(name + ".variance", List.of(channels), Weights.Role.RUNNING_VARIANCE));
    }
  }

  record Relu(int input) implements Op {}

  record Add(int left, int right) implements Op {}

  /** Doubles the height and width by repeating each value. */
  record Upsample(int input) implements Op {}

  /** Its parameters, in the order that ONNX takes them. */
  default List<Weights> weights() {
    return List.of();
  }
}
