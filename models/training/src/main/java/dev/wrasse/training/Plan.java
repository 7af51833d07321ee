package dev.wrasse.training;

import dev.wrasse.core.BadInputException;
import dev.wrasse.vision.Task;

/**
 * Everything that decides a training run. A run resumes only under the plan that it began with.
 *
 * @param freezesNorms keeps batch norm's stored statistics, which a small batch would only jolt
 * @param startingModel the model that it fine-tunes, or empty to start from random weights
 */
record Plan(
    Task task,
    int steps,
    int batchSize,
    int cropPx,
    double learningRate,
    long seed,
    int photographs,
    boolean freezesNorms,
    String startingModel) {
  Plan {
    BadInputException.requireInRange("--steps", steps, 1, 10_000_000);
    BadInputException.requireInRange("--batch", batchSize, 2, 256);
    BadInputException.requireInRange("--crop", cropPx, 64, 1024);
    BadInputException.requireInRange("--learning-rate", learningRate, 1e-6, 0.1);
    if (freezesNorms && startingModel.isEmpty()) {
      throw new BadInputException("--freeze-norms needs --from");
    }
    if (cropPx % 32 != 0) {
      throw new BadInputException("--crop must be a multiple of 32, not " + cropPx);
    }
  }

  /** A short linear warm-up, then a cosine down to nothing. */
  float learningRateAt(int step) {
    double warmth = Math.min(1, step / (0.02 * steps));
    return (float) (learningRate * warmth * 0.5 * (1 + Math.cos(Math.PI * (step - 1) / steps)));
  }

  long exampleSeed(int step, int index) {
    return (seed << 40) + (long) step * batchSize + index;
  }
}
