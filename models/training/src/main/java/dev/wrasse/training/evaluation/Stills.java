package dev.wrasse.training.evaluation;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.ModelInput;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;

/** Segments a picture that has no neighbouring frames, as {@code wrasse segment} does. */
final class Stills {
  private Stills() {}

  static Segmentation segment(Task task, OnnxModel model, Picture picture) {
    return task == Task.CRACK
        ? new CrackSegmenter(model).segmentStill(picture)
        : model.run(
            ModelInput.fused(
                null,
                Pictures.resized(picture, model.inputSize()),
                null,
                EntropyWeighting.DEFAULT));
  }
}
