package dev.wrasse.training.network;

import dev.wrasse.training.network.NetworkBuilder.Features;
import java.util.List;

/** SegFormer's encoder stages, which both papers build on. Stages count from 0. */
record MixTransformer(NetworkBuilder net, List<Integer> widths, int blocksPerStage) {
  static final int STAGES = 4;
  private static final int CHANNELS_PER_HEAD = 32;
  private static final int EXPANSION = 4;

  /** Stage 0 gives a quarter of its input's resolution, and each later one half. */
  Features stage(Features in, String branch, int stage) {
    String name = branch + ".stage" + stage;
    Features tokens =
        net.layerNorm(
            net.conv(
                in, name + ".embed", widths.get(stage), stage == 0 ? 7 : 3, stage == 0 ? 4 : 2),
            name + ".embed");
    for (int block = 0; block < blocksPerStage; block++) {
      tokens = net.add(tokens, attention(tokens, name + ".attention" + block, 8 >> stage));
      tokens = net.add(tokens, feedForward(tokens, name + ".mix" + block));
    }
    return net.layerNorm(tokens, name);
  }

  /** Keys and values come from patches, so that attention stays affordable at high resolution. */
  private Features attention(Features in, String name, int patchPx) {
    int channels = in.channels();
    int heads = Math.max(1, channels / CHANNELS_PER_HEAD);
    Features normal = net.layerNorm(in, name);
    Features patches =
        patchPx == 1
            ? normal
            : net.layerNorm(
                net.conv(normal, name + ".reduce", channels, patchPx, patchPx), name + ".reduce");
    Op attention =
        new Op.Attention(
            net.dense(normal, name + ".queries", channels).op(),
            net.dense(patches, name + ".keys", channels).op(),
            net.dense(patches, name + ".values", channels).op(),
            heads,
            channels / heads);
    return net.dense(net.append(attention, channels), name + ".project", channels);
  }

  private Features feedForward(Features in, String name) {
    Features wide = net.dense(net.layerNorm(in, name), name + ".widen", EXPANSION * in.channels());
    return net.dense(net.gelu(net.depthwise(wide, name, 1)), name + ".narrow", in.channels());
  }
}
