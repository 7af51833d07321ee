package dev.wrasse.training.network;

import dev.wrasse.core.picture.Size;
import dev.wrasse.training.network.NetworkBuilder.Features;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.Task;
import java.util.List;

/** The small networks that ship. Channel counts are multiples of 8, ONNX Runtime's block size. */
public final class EdgeNetworks {
  private EdgeNetworks() {}

  public static Network of(Task task) {
    return switch (task) {
      case CRACK -> crack();
      case BLADE -> blade();
    };
  }

  /** A U-Net with the dam paper's sub-pixel head, which keeps hairlines one pixel wide. */
  private static Network crack() {
    NetworkBuilder net = new NetworkBuilder();
    Features half = net.layer(net.pixels(ModelContract.FRAME), "stem", 16, 3, 2);
    return net.finish(
        hourglass(net, half, List.of(24, 48, 64, 96)), Task.CRACK, new Size(640, 352), 2);
  }

  /**
   * The turbine paper's Eq. 3: a first stage for each of three frames, summed by entropy weight.
   */
  private static Network blade() {
    NetworkBuilder net = new NetworkBuilder();
    // Only the key frame's fine texture matters, so it alone gets an overlapping stem.
    Features key =
        net.layer(
            net.layer(net.pixels(ModelContract.FRAME), "stem", 8, 3, 2), "stem.down", 24, 3, 2);
    Features previous =
        net.weighted(neighbourStem(net, ModelContract.PREVIOUS), ModelContract.PREVIOUS_WEIGHT);
    Features next = net.weighted(neighbourStem(net, ModelContract.NEXT), ModelContract.NEXT_WEIGHT);
    Features fused = net.residual(net.add(key, net.add(previous, next)), "fused");
    return net.finish(
        hourglass(net, fused, List.of(40, 64, 96)), Task.BLADE, new Size(480, 480), 4);
  }

  private static Features neighbourStem(NetworkBuilder net, String frame) {
    return net.layer(net.pixels(frame), frame + ".stem", 24, 4, 4);
  }

  /** Halves the resolution once for each width, then climbs back, adding in what each level saw. */
  private static Features hourglass(NetworkBuilder net, Features in, List<Integer> widths) {
    String level = "level" + widths.size();
    if (widths.isEmpty()) {
      return net.residual(in, level + ".context");
    }
    Features down =
        net.residual(net.layer(in, level + ".down", widths.get(0), 3, 2), level + ".encode");
    Features deep = hourglass(net, down, widths.subList(1, widths.size()));
    Features up = net.upsample(net.linear(deep, level + ".narrow", in.channels(), 1, 1));
    return net.layer(net.add(up, in), level + ".decode", in.channels(), 3, 1);
  }
}
