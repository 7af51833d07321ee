package dev.wrasse.agent.analysis;

import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.vision.CrackRegion;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.OnnxModel;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds cracks in each frame, at the size that it is given. */
public final class CrackAnalyser implements Analyser<Analysis.Cracks> {
  private final CrackSegmenter segmenter;
  private final StageTimes times = new StageTimes();

  public CrackAnalyser(OnnxModel model) {
    segmenter = new CrackSegmenter(model);
  }

  @Override
  public Size videoSize(Size source) {
    return segmenter.videoSize(source);
  }

  @Override
  public Analysis.Cracks still(Frame frame) {
    return analyse(frame, segmenter::segmentStill);
  }

  private Analysis.Cracks analyse(Frame frame, Function<Picture, Segmentation> segment) {
    Segmentation segmentation = times.time("inference", () -> segment.apply(frame.picture()));
    return times.time(
        "findings",
        () ->
            new Analysis.Cracks(
                frame,
                segmentation,
                Visibility.of(frame.picture()),
                CrackRegion.findIn(segmentation)));
  }

  @Override
  public Optional<Supplier<Analysis.Cracks>> accept(Frame frame) {
    return Optional.of(() -> analyse(frame, segmenter::segment));
  }

  @Override
  public Optional<Supplier<Analysis.Cracks>> flush() {
    return Optional.empty();
  }

  @Override
  public StageTimes times() {
    return times;
  }
}
