package dev.wrasse.training;

import dev.wrasse.training.network.Design;
import dev.wrasse.vision.Task;

/**
 * How a network is optimised unless the user says otherwise. The paper sizes follow their papers.
 *
 * @param restarts whether the cosine schedule starts again twice, each cycle twice as long
 * @param binaryLoss whether each class is scored on its own (BCE), rather than against the others
 */
record Recipe(
    int steps,
    int batchSize,
    int cropPx,
    double learningRate,
    float weightDecay,
    boolean restarts,
    boolean binaryLoss) {
  static Recipe of(Design design) {
    if (design.scale() == Design.Scale.EDGE) {
      return new Recipe(10_000, 8, 192, 0.004, 0.03f, false, false);
    }
    // The steps are the papers' epochs: 120 of 252 pictures with Adam, and 100 of 1,080 with AdamW.
    return design.task() == Task.CRACK
        ? new Recipe(7560, 4, 256, 0.001, 0, true, true)
        : new Recipe(27_000, 4, 480, 0.001, 0.01f, false, false);
  }

  /** For weights that are already good: about ten minutes on one core, at the edge size. */
  Recipe forFineTuning(Task task) {
    boolean crack = task == Task.CRACK;
    return new Recipe(
        crack ? 4400 : 2000,
        crack ? 4 : 3,
        crack ? 256 : 384,
        crack ? 0.001 : 0.0007,
        weightDecay,
        false,
        binaryLoss);
  }
}
