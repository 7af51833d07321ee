package dev.wrasse.training;

import ai.djl.engine.Engine;
import dev.wrasse.core.BadInputException;
import dev.wrasse.vision.Djl;

/** Starts DJL's PyTorch engine. */
final class PyTorch {
  private PyTorch() {}

  static Engine engine() {
    // PyTorch's threads spin, so on a machine that is doing anything else one is fastest.
    System.getProperties().putIfAbsent("ai.djl.pytorch.num_threads", "1");
    System.getProperties().putIfAbsent("ai.djl.pytorch.num_interop_threads", "1");
    try {
      return Djl.engine("PyTorch");
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "packages leave PyTorch out; to train, clone Wrasse's source and run ./wrasse train there",
          e);
    }
  }
}
