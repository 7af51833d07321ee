package dev.wrasse.agent.analysis;

import dev.wrasse.core.fouling.FrameCover;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.ModelInput;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Segments a rotor. With a model that takes the frames before and after, results lag by a frame.
 */
public final class BladeAnalyser implements Analyser<Analysis.Blades> {
  private final OnnxModel model;
  private final EntropyWeighting weighting;
  private final StageTimes times = new StageTimes();
  private @Nullable Frame previous;
  private @Nullable Frame key;

  public BladeAnalyser(OnnxModel model, EntropyWeighting weighting) {
    this.model = model;
    this.weighting = weighting;
  }

  @Override
  public Size videoSize(Size source) {
    return model.inputSize();
  }

  @Override
  public Analysis.Blades still(Frame frame) {
    return analyse(scaled(frame), null, null);
  }

  @Override
  public Optional<Supplier<Analysis.Blades>> accept(Frame frame) {
    return model.fusesNeighbours() ? advance(scaled(frame)) : Optional.of(() -> still(frame));
  }

  private Frame scaled(Frame frame) {
    return frame.with(Pictures.resized(frame.picture(), model.inputSize()));
  }

  @Override
  public Optional<Supplier<Analysis.Blades>> flush() {
    return advance(null);
  }

  private Optional<Supplier<Analysis.Blades>> advance(@Nullable Frame next) {
    Optional<Supplier<Analysis.Blades>> result =
        Optional.ofNullable(key)
            .map(frame -> work(frame, neighbour(frame, previous), neighbour(frame, next)));
    previous = key;
    key = next;
    return result;
  }

  /** Across a dropped frame or a reconnection, the rotor has moved too far for fusion to help. */
  private static @Nullable Picture neighbour(Frame key, @Nullable Frame other) {
    return other != null && Math.abs(other.sequence() - key.sequence()) == 1
        ? other.picture()
        : null;
  }

  private Supplier<Analysis.Blades> work(
      Frame frame, @Nullable Picture before, @Nullable Picture after) {
    return () -> analyse(frame, before, after);
  }

  private Analysis.Blades analyse(Frame frame, @Nullable Picture before, @Nullable Picture after) {
    ModelInput input =
        times.time("entropy", () -> ModelInput.fused(before, frame.picture(), after, weighting));
    Segmentation segmentation = times.time("inference", () -> model.run(input));
    return new Analysis.Blades(
        frame,
        segmentation,
        times.time("findings", () -> FrameCover.of(segmentation, Visibility.of(frame.picture()))));
  }

  @Override
  public StageTimes times() {
    return times;
  }
}
