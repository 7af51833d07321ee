package dev.wrasse.training.network;

import dev.wrasse.training.network.NetworkBuilder.Features;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.Task;
import java.util.List;

/** The small networks that ship. Channel counts are multiples of 8, ONNX Runtime's block size. */
final class EdgeNetworks {
  private EdgeNetworks() {}

  /** Both end in the dam paper's sub-pixel head, which keeps fine detail at little cost. */
  static Network of(Design design) {
    NetworkBuilder net = new NetworkBuilder();
    Features frame = net.pixels(ModelContract.FRAME);
    boolean crack = design.task() == Task.CRACK;
    int cellPx = crack ? 2 : 4;
    net.scores(crack ? crack(net, frame) : blade(net, frame), design.task(), cellPx);
    return net.finish(design, cellPx);
  }

  private static Features crack(NetworkBuilder net, Features frame) {
    return hourglass(net, net.layer(frame, "stem", 16, 3, 2), List.of(24, 48, 64, 96));
  }

  /** It takes one frame: at this size, neighbours cost far more time than they gain accuracy. */
  private static Features blade(NetworkBuilder net, Features frame) {
    Features quarter = net.layer(net.layer(frame, "stem", 8, 3, 2), "stem.down", 24, 3, 2);
    return hourglass(net, net.residual(quarter, "fused"), List.of(40, 64, 96));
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
    Features narrow = net.linear(deep, level + ".narrow", in.channels(), 1, 1);
    Features up = net.append(new Op.Upsample(narrow.op(), 2, false), in.channels());
    return net.layer(net.add(up, in), level + ".decode", in.channels(), 3, 1);
  }
}
