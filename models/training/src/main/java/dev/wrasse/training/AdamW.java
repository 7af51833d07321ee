package dev.wrasse.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.wrasse.training.network.Network;
import dev.wrasse.training.network.NetworkBlock;
import dev.wrasse.training.network.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** AdamW with its moments in the open, which DJL's own optimiser does not allow a checkpoint. */
final class AdamW {
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.99f;
  private static final float EPSILON = 1e-8f;
  private static final float KERNEL_DECAY = 0.03f;
  private static final float NO_CLIPPING = -1;

  private record Slot(String name, NDArray tensor, NDArray mean, NDArray variance, float decay) {}

  private final List<Slot> slots = new ArrayList<>();

  /** Moments that {@code saved} lacks start at zero. */
  AdamW(Network network, NetworkBlock block, Map<String, float[]> saved) {
    for (Weights weights : network.weights()) {
      if (weights.isLearned()) {
        NDArray tensor = block.tensor(weights);
        Function<String, NDArray> moment =
            suffix ->
                tensor
                    .getManager()
                    .create(
                        saved.getOrDefault(weights.name() + suffix, new float[weights.count()]),
                        tensor.getShape());
        slots.add(
            new Slot(
                weights.name(),
                tensor,
                moment.apply("/mean"),
                moment.apply("/variance"),
                weights.role() == Weights.Role.KERNEL ? KERNEL_DECAY : 0));
      }
    }
  }

  /** Applies and clears the gradients. Steps count from 1. */
  void update(int step, float learningRate) {
    float corrected =
        (float) (learningRate * Math.sqrt(1 - Math.pow(BETA2, step)) / (1 - Math.pow(BETA1, step)));
    for (Slot slot : slots) {
      try (NDArray gradient = slot.tensor.getGradient()) {
        slot.tensor
            .getNDArrayInternal()
            .adamUpdate(
                new NDList(slot.tensor, gradient, slot.mean, slot.variance),
                new NDList(slot.tensor),
                learningRate,
                corrected,
                slot.decay,
                1,
                NO_CLIPPING,
                BETA1,
                BETA2,
                EPSILON,
                /* lazyUpdate= */ true,
                /* adamw= */ true);
      }
    }
  }

  Map<String, float[]> moments() {
    Map<String, float[]> moments = new HashMap<>();
    for (Slot slot : slots) {
      moments.put(slot.name + "/mean", slot.mean.toFloatArray());
      moments.put(slot.name + "/variance", slot.variance.toFloatArray());
    }
    return moments;
  }
}
