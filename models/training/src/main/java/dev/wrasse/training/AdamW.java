package dev.wrasse.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.index.NDIndex;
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

  private static final float NO_CLIPPING = -1;

  /** One odd batch can undo an hour's training. DJL's own clipping misses negative gradients. */
  private static final double MAX_GRADIENT_NORM = 2;

  private record Slot(String name, NDArray tensor, NDArray mean, NDArray variance, float decay) {}

  private final List<Slot> slots = new ArrayList<>();

  /** Moments that {@code saved} lacks start at zero. With no decay, it is plain Adam. */
  AdamW(Network network, NetworkBlock block, float kernelDecay, Map<String, float[]> saved) {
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
                weights.role() == Weights.Role.KERNEL ? kernelDecay : 0));
      }
    }
  }

  /** Applies and clears the gradients. Steps count from 1. */
  void update(int step, float learningRate) {
    float corrected =
        (float) (learningRate * Math.sqrt(1 - Math.pow(BETA2, step)) / (1 - Math.pow(BETA1, step)));
    float rescale = (float) Math.min(1, MAX_GRADIENT_NORM / gradientNorm());
    if (!(rescale > 0)) {
      discardGradients();
      return;
    }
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
                rescale,
                NO_CLIPPING,
                BETA1,
                BETA2,
                EPSILON,
                /* lazyUpdate= */ true,
                /* adamw= */ true);
      }
    }
  }

  /** On a CPU, PyTorch gives the paper networks a NaN gradient now and then, for a sound batch. */
  private void discardGradients() {
    for (Slot slot : slots) {
      try (NDArray gradient = slot.tensor.getGradient()) {
        gradient.set(new NDIndex(":"), 0);
      }
    }
  }

  private double gradientNorm() {
    double squares = 0;
    for (Slot slot : slots) {
      try (NDArray gradient = slot.tensor.getGradient();
          NDArray squared = gradient.square();
          NDArray sum = squared.sum()) {
        squares += sum.getFloat();
      }
    }
    return Math.sqrt(squares);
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
