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

  /** With no hub in view there is less to go on, so more is asked. */
  private static final double MIN_CONFIDENCE_WITHOUT_HUB = 0.88;

  private static final double MIN_HUB_SHARE = 0.002;

  public static FrameCover of(Segmentation segmentation, Visibility visibility) {
    byte[] classes = segmentation.classes().values();
    byte[] confidences = segmentation.confidence().values();
    int rotor = 0;
    int attachment = 0;
    int hub = 0;
    long confidenceSum = 0;
    for (int pixel = 0; pixel < classes.length; pixel++) {
      hub += classes[pixel] == BladeClass.SHAFT ? 1 : 0;
      if (classes[pixel] == BladeClass.BLADE || classes[pixel] == BladeClass.ATTACHMENT) {
        rotor++;
        attachment += classes[pixel] == BladeClass.ATTACHMENT ? 1 : 0;
        confidenceSum += Byte.toUnsignedInt(confidences[pixel]);
      }
    }
    double confidence = confidenceSum / 255.0 / Math.max(1, rotor);
    double needed =
        hub >= MIN_HUB_SHARE * classes.length ? MIN_CONFIDENCE : MIN_CONFIDENCE_WITHOUT_HUB;
    Doubt doubt =
        switch (visibility) {
          case DARK -> Doubt.DARK;
          case MURKY -> Doubt.MURKY;
          case CLEAR ->
              rotor < MIN_ROTOR_SHARE * classes.length || confidence < needed
                  ? Doubt.NO_ROTOR
                  : null;
        };
    return new FrameCover(
        doubt == null ? 100.0 * attachment / rotor : null, doubt, rotor, confidence);
  }
}
