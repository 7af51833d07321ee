package dev.wrasse.training;

import dev.wrasse.core.BadInputException;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.network.Design;
import dev.wrasse.vision.ModelCard;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * Everything that decides a training run. A run resumes only under the plan that it began with.
 *
 * @param photographs how many background pictures there are
 * @param labelled how many of a site's own pictures are trained on
 * @param startingModel the model that it fine-tunes, or empty to start from random weights
 */
record Plan(
    Design design,
    Recipe recipe,
    long seed,
    double maxBlurDeg,
    int photographs,
    int labelled,
    String startingModel) {
  Plan {
    BadInputException.requireInRange("--steps", recipe.steps(), 1, 10_000_000);
    BadInputException.requireInRange("--batch", recipe.batchSize(), 2, 256);
    BadInputException.requireInRange("--crop", recipe.cropPx(), 64, 1024);
    BadInputException.requireInRange("--learning-rate", recipe.learningRate(), 1e-6, 0.1);
    BadInputException.requireInRange("--max-blur-deg", maxBlurDeg, 0, 45);
    if (recipe.cropPx() % 32 != 0) {
      throw new BadInputException("--crop must be a multiple of 32, not " + recipe.cropPx());
    }
  }

  /** Trained weights keep batch norm's stored statistics, which a small batch would only jolt. */
  boolean freezesNorms() {
    return !startingModel.isEmpty();
  }

  /**
   * A short linear warm-up, then a cosine down to nothing: once, or in cycles of 1, 2 and 4
   * sevenths.
   */
  float learningRateAt(int step) {
    double progress = (step - 1.0) / recipe.steps();
    if (recipe.restarts()) {
      progress = (1 + 7 * progress) / Integer.highestOneBit((int) (1 + 7 * progress)) - 1;
    }
    double warmth = Math.min(1, step / (0.02 * recipe.steps()));
    return (float) (recipe.learningRate() * warmth * 0.5 * (1 + Math.cos(Math.PI * progress)));
  }

  long exampleSeed(int step, int index) {
    return (seed << 40) + (long) step * recipe.batchSize() + index;
  }

  /** What the model's card says of this run, once it has reached a step. */
  ModelCard.Run describe(int step) {
    String command =
        "wrasse train %s --size %s --steps %d --batch %d --crop %d --learning-rate %s --seed %d"
                .formatted(
                    design.task().id(),
                    design.scale().name().toLowerCase(Locale.ROOT),
                    recipe.steps(),
                    recipe.batchSize(),
                    recipe.cropPx(),
                    BigDecimal.valueOf(recipe.learningRate()).stripTrailingZeros().toPlainString(),
                    seed)
            + (design.without() == Design.Omission.NOTHING
                ? ""
                : " --without " + design.without().name().toLowerCase(Locale.ROOT))
            + (maxBlurDeg == GeneratedExamples.MAX_BLUR_DEG ? "" : " --max-blur-deg " + maxBlurDeg)
            + (startingModel.isEmpty() ? "" : " --from PREVIOUS")
            + (photographs == 0 ? "" : " --backgrounds DIR")
            + (labelled == 0 ? "" : " --data DIR");
    return new ModelCard.Run(
        command,
        seed,
        "generated scenes, %d background photographs and %d labelled pictures"
            .formatted(photographs, labelled),
        step);
  }
}
