package dev.wrasse.training.network;

import dev.wrasse.training.network.NetworkBuilder.Features;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * The turbine paper's network: image-entropy weighted spatio-temporal fusion, on MiT-B0's shapes.
 */
final class Iewstf {
  /** What the entropy weight is between identical frames. */
  private static final float FIXED_WEIGHT = 0.5f;

  private final Design design;
  private final NetworkBuilder net = new NetworkBuilder();
  private final MixTransformer encoder;
  private final int decoderWidth;

  private Iewstf(Design design) {
    this.design = design;
    boolean full = design.scale() == Design.Scale.PAPER;
    encoder =
        new MixTransformer(
            net, full ? List.of(32, 64, 160, 256) : List.of(16, 32, 64, 96), full ? 2 : 1);
    decoderWidth = full ? 256 : 32;
  }

  static Network of(Design design) {
    return new Iewstf(design).build();
  }

  private Network build() {
    List<Features> stages = new ArrayList<>(List.of(fusedFirstStage()));
    for (int stage = 1; stage < MixTransformer.STAGES; stage++) {
      stages.add(encoder.stage(stages.get(stage - 1), "shared", stage));
    }
    net.interpolate(net.scores(decode(stages), Task.BLADE, 1), 4);
    return net.finish(design, 1);
  }

  /** Eq. 3, with a weight for each neighbour. */
  private Features fusedFirstStage() {
    Features key = firstStage(ModelContract.FRAME);
    if (design.without() == Design.Omission.NEIGHBOURS) {
      return key;
    }
    return net.add(
        key,
        net.add(
            neighbour(ModelContract.PREVIOUS, ModelContract.PREVIOUS_WEIGHT),
            neighbour(ModelContract.NEXT, ModelContract.NEXT_WEIGHT)));
  }

  private Features firstStage(String frame) {
    return encoder.stage(net.pixels(frame), frame, 0);
  }

  private Features neighbour(String frame, String weight) {
    Features features = firstStage(frame);
    return net.append(
        design.without() == Design.Omission.ENTROPY
            ? new Op.Scaled(features.op(), FIXED_WEIGHT)
            : new Op.Weighted(features.op(), weight),
        features.channels());
  }

  /**
   * The MLP decoder, folded. Projecting, upsampling, concatenating and fusing are all linear, so
   * they equal one projection of each stage at its own resolution, upsampled and summed.
   */
  private Features decode(List<Features> stages) {
    Features sum = net.dense(stages.get(0), "decoder0", decoderWidth);
    for (int stage = 1; stage < stages.size(); stage++) {
      sum =
          net.add(
              sum,
              net.interpolate(
                  net.dense(stages.get(stage), "decoder" + stage, decoderWidth), 1 << stage));
    }
    return net.relu(net.batchNorm(sum, "decoder"));
  }
}
