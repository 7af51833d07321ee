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

  /** Multiplies by a constant. */
  record Scaled(int input, float factor) implements Op {}

  /**
   * Odd kernels are padded to keep the size; even ones cut the picture into patches.
   *
   * @param groups 1, or the number of channels for a depthwise convolution
   */
  record Conv(
      int input,
      String name,
      int inChannels,
      int outChannels,
      int kernel,
      int stride,
      int groups,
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
              List.of(outChannels, inChannels / groups, kernel, kernel),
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

  /** Normalises each pixel across its channels. */
  record LayerNorm(int input, String name, int channels) implements Op {
    public static final float EPSILON = 1e-5f;

    @Override
    public List<Weights> weights() {
      return List.of(
          new Weights(name + ".gain", List.of(channels), Weights.Role.GAIN),
          new Weights(name + ".bias", List.of(channels), Weights.Role.BIAS));
    }
  }

  record Activation(int input, Curve curve) implements Op {}

  /** What an {@link Activation} applies to each value. */
  enum Curve {
    RELU,
    GELU,
    SIGMOID
  }

  /** Either side may have a single pixel or a single channel, which is then repeated. */
  record Arithmetic(int left, Operation operation, int right) implements Op {}

  /** What {@link Arithmetic} does. */
  enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY
  }

  record Concat(List<Integer> inputs) implements Op {}

  /** Grows the height and width, by interpolation if {@code smooth} and otherwise by repetition. */
  record Upsample(int input, int factor, boolean smooth) implements Op {}

  /** Sub-pixel upsampling: channel = (result's channel * factor + row) * factor + column. */
  record PixelShuffle(int input, int factor) implements Op {}

  /** Each channel's greatest value if {@code peak}, and otherwise its mean, as one pixel. */
  record Pool(int input, boolean peak) implements Op {}

  /** Scaled dot-product attention between pixels. There may be fewer keys than queries. */
  record Attention(int queries, int keys, int values, int heads, int channelsPerHead)
      implements Op {
    public float scale() {
      return (float) (1 / Math.sqrt(channelsPerHead));
    }
  }

  /**
   * The dam paper's Eq. 2a: softmax(a1 a2') mixes the channels of f. a1 and a2 are single pixels.
   */
  record ChannelAttention(int a1, int a2, int f, int channels) implements Op {}

  /**
   * The dam paper's Eq. 5a to 7a, which start out as the identity. Eq. 5a's sum is taken as a mean:
   * Eq. 6a cancels the difference, and a sum would overflow half precision.
   */
  record ChannelGate(int input, String name, int channels) implements Op {
    public static final float EPSILON = 1e-4f;

    @Override
    public List<Weights> weights() {
      List<Integer> shape = List.of(1, channels, 1, 1);
      return List.of(
          new Weights(name + ".theta", shape, Weights.Role.GAIN),
          new Weights(name + ".eta", shape, Weights.Role.BIAS),
          new Weights(name + ".lambda", shape, Weights.Role.BIAS));
    }
  }

  /** Its parameters, in the order that ONNX takes them. */
  default List<Weights> weights() {
    return List.of();
  }
}
