package dev.wrasse.training.network;

import dev.wrasse.training.network.NetworkBuilder.Features;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.Task;
import java.util.ArrayList;
import java.util.List;

/** The dam paper's network: the FRI encoder, MGAF skip connections and a sub-pixel decoder. */
final class MvfdNet {
  private static final int BOTTLENECK = 4;
  private static final int ALIGNED_CHANNELS = 16;

  private final Design design;
  private final NetworkBuilder net = new NetworkBuilder();
  private final List<Integer> widths;
  private final List<Integer> residualBlocks;
  private final MixTransformer transformer;

  private MvfdNet(Design design) {
    this.design = design;
    boolean full = design.scale() == Design.Scale.PAPER;
    widths = full ? List.of(32, 64, 128, 224) : List.of(16, 32, 48, 64);
    // At full size, these are ResNet-34's.
    residualBlocks = full ? List.of(3, 4, 6, 3) : List.of(1, 1, 1, 1);
    transformer = new MixTransformer(net, widths, full ? 2 : 1);
  }

  static Network of(Design design) {
    return new MvfdNet(design).build();
  }

  private Network build() {
    Features frame = net.pixels(ModelContract.FRAME);
    Features half = net.gelu(net.linear(frame, "stem", 16, 3, 2));
    List<Features> skips = new ArrayList<>(List.of(half));
    Features local = half;
    Features global = frame;
    Features fedBack = frame;
    boolean interacts = design.without() != Design.Omission.FRI;
    for (int stage = 0; stage < MixTransformer.STAGES; stage++) {
      local = cnnStage(local, stage);
      if (interacts) {
        global = transformer.stage(fedBack, "transformer", stage);
        fedBack =
            stage < MixTransformer.STAGES - 1 ? interact(local, global, "ifm" + stage) : fedBack;
      }
      skips.add(interacts ? complement(local, global, "ifm" + stage) : local);
    }
    Features deepest = skips.get(skips.size() - 1);
    Features decoded = interacts ? net.add(deepest, reconstruct(local, global)) : deepest;
    for (int level = skips.size() - 2; level >= 0; level--) {
      decoded = decode(decoded, skips, level);
    }
    net.scores(decoded, Task.CRACK, 2);
    return net.finish(design, 2);
  }

  /** A depthwise separable convolution (DSC) and its batch norm. */
  private Features separable(Features in, String name, int channels, int stride) {
    return net.linear(net.depthwise(in, name, stride), name, channels, 1, 1);
  }

  private Features convBlock(Features in, String name, int channels, int stride) {
    return net.gelu(separable(in, name, channels, stride));
  }

  private Features cnnStage(Features in, int stage) {
    int width = widths.get(stage);
    Features features = convBlock(in, "cnn" + stage + ".down", width, 2);
    for (int block = 0; block < residualBlocks.get(stage); block++) {
      String name = "cnn" + stage + ".block" + block;
      features =
          net.gelu(
              net.add(
                  features,
                  separable(convBlock(features, name + "a", width, 1), name + "b", width, 1)));
    }
    return features;
  }

  private Features bottleneck(Features in, String name) {
    return net.dense(
        net.relu(net.dense(in, name + ".squeeze", in.channels() / BOTTLENECK)),
        name + ".expand",
        in.channels());
  }

  /** IFM's T, which goes back into the transformer. Eq. 1a, as B + W (A - B). */
  private Features interact(Features local, Features global, String name) {
    Features sum = net.add(local, global);
    Features weight =
        net.sigmoid(
            net.add(bottleneck(sum, name + ".local"), bottleneck(net.mean(sum), name + ".global")));
    return net.add(
        global, net.multiply(net.arithmetic(local, Op.Operation.SUBTRACT, global), weight));
  }

  /** IFM's T', which goes to the decoder. */
  private Features complement(Features local, Features global, String name) {
    Features shared =
        net.multiply(
            weighChannels(local, name + ".cnn"), weighChannels(global, name + ".transformer"));
    Features merged =
        net.linear(
            net.concat(List.of(shared, local, global)), name + ".merge", local.channels(), 1, 1);
    return net.add(merged, convBlock(merged, name + ".refine", local.channels(), 1));
  }

  private Features weighChannels(Features in, String name) {
    return net.multiply(in, net.sigmoid(bottleneck(net.mean(in), name)));
  }

  /** FRM: each branch's channels are mixed by their likeness to the other's (Eq. 2a and 3a). */
  private Features reconstruct(Features local, Features global) {
    Features a1 = summary(local, "frm.cnn");
    Features a2 = summary(global, "frm.transformer");
    return net.add(
        crossWeighted(local, a1, a2, "frm.cnn"), crossWeighted(global, a2, a1, "frm.transformer"));
  }

  private Features summary(Features in, String name) {
    Features peak = net.append(new Op.Pool(in.op(), true), in.channels());
    return net.add(bottleneck(net.mean(in), name + ".mean"), bottleneck(peak, name + ".peak"));
  }

  private Features crossWeighted(Features in, Features own, Features other, String name) {
    Features cross =
        net.append(
            new Op.ChannelAttention(own.op(), other.op(), in.op(), in.channels()), in.channels());
    return net.multiply(
        in, net.sigmoid(net.dense(net.depthwise(cross, name, 1), name + ".spatial", 1)));
  }

  /**
   * One step up: a sub-pixel convolution, the skip connection, then pointwise and depthwise (IDSC).
   */
  private Features decode(Features deeper, List<Features> skips, int level) {
    String name = "decoder" + level;
    int width = skips.get(level).channels();
    Features up =
        net.append(
            new Op.PixelShuffle(net.dense(deeper, name + ".subpixel", 4 * width).op(), 2), width);
    Features joined =
        design.without() == Design.Omission.MGAF
            ? net.concat(List.of(up, skips.get(level)))
            : gatedFusion(up, skips, level);
    Features mixed = net.gelu(net.linear(joined, name + ".pointwise", width, 1, 1));
    return net.add(
        mixed, net.gelu(net.batchNorm(net.depthwise(mixed, name, 1), name + ".depthwise")));
  }

  /** MGAF: this level's features and its neighbours', aligned by DSC, then gated by channel. */
  private Features gatedFusion(Features up, List<Features> skips, int level) {
    String name = "mgaf" + level;
    List<Features> scales = new ArrayList<>(List.of(up, skips.get(level)));
    scales.add(
        net.interpolate(
            convBlock(skips.get(level + 1), name + ".coarser", ALIGNED_CHANNELS, 1), 2));
    if (level > 0) {
      scales.add(convBlock(skips.get(level - 1), name + ".finer", ALIGNED_CHANNELS, 2));
    }
    Features merged = net.concat(scales);
    return net.append(new Op.ChannelGate(merged.op(), name, merged.channels()), merged.channels());
  }
}
