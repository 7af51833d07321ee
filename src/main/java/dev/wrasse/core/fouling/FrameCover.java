package dev.wrasse.core.fouling;

import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Visibility;
import org.jspecify.annotations.Nullable;

/**
 * One frame's cover: attachment / (blade + attachment). Exactly one of the percentage and the doubt
 * is null.
 *
 * @param confidence the model's mean confidence on the blades, from 0 to 1
 */
public record FrameCover(
    @Nullable Double percent, @Nullable Doubt doubt, int rotorPixels, double confidence) {
  private static final double MIN_ROTOR_SHARE = 0.012;

  /** The model is unsure of the rocks and weed that it sometimes takes for a blade. */
  private static final double MIN_CONFIDENCE = 0.85;

  public static FrameCover of(Segmentation segmentation, Visibility visibility) {
    byte[] classes = segmentation.classes().values();
    byte[] confidences = segmentation.confidence().values();
    int rotor = 0;
    int attachment = 0;
    long confidenceSum = 0;
    for (int pixel = 0; pixel < classes.length; pixel++) {
      if (classes[pixel] == BladeClass.BLADE || classes[pixel] == BladeClass.ATTACHMENT) {
        rotor++;
        attachment += classes[pixel] == BladeClass.ATTACHMENT ? 1 : 0;
        confidenceSum += Byte.toUnsignedInt(confidences[pixel]);
      }
    }
    double confidence = confidenceSum / 255.0 / Math.max(1, rotor);
    Doubt doubt =
        switch (visibility) {
          case DARK -> Doubt.DARK;
          case MURKY -> Doubt.MURKY;
          case CLEAR ->
              rotor < MIN_ROTOR_SHARE * classes.length || confidence < MIN_CONFIDENCE
                  ? Doubt.NO_ROTOR
                  : null;
        };
    return new FrameCover(
        doubt == null ? 100.0 * attachment / rotor : null, doubt, rotor, confidence);
  }
}
