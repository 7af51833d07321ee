package dev.wrasse.vision;

import dev.wrasse.core.picture.Picture;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One inference's pictures and fusion weights, by their names in the {@link ModelContract}. */
public record ModelInput(Map<String, Picture> pictures, Map<String, Float> weights) {
  public static ModelInput single(Picture frame) {
    return new ModelInput(Map.of(ModelContract.FRAME, frame), Map.of());
  }

  /** A missing neighbour (a still, the end of a clip, a dropped frame) gets no weight. */
  public static ModelInput fused(
      @Nullable Picture previous,
      Picture frame,
      @Nullable Picture next,
      EntropyWeighting weighting) {
    return new ModelInput(
        Map.of(
            ModelContract.PREVIOUS, previous == null ? frame : previous,
            ModelContract.FRAME, frame,
            ModelContract.NEXT, next == null ? frame : next),
        Map.of(
            ModelContract.PREVIOUS_WEIGHT, previous == null ? 0 : weighting.weight(frame, previous),
            ModelContract.NEXT_WEIGHT, next == null ? 0 : weighting.weight(frame, next)));
  }
}
