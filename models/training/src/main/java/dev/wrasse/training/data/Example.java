package dev.wrasse.training.data;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.vision.ModelInput;

/** A model's input and the right answer. */
public record Example(ModelInput input, Mask labels) {
  /** A label for photographs known to hold no crack, whose plants nobody has outlined. */
  public static final byte ANYTHING_BUT_CRACK = -1;
}
