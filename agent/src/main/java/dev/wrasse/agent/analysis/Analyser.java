package dev.wrasse.agent.analysis;

import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Turns frames into work. It is given frames in order on one thread, and the work may then be done
 * on any. Work may lag its frame by one.
 */
public interface Analyser<A extends Analysis> {
  static Analyser<?> of(OnnxModel model) {
    return model.task() == Task.CRACK
        ? new CrackAnalyser(model)
        : new BladeAnalyser(model, EntropyWeighting.DEFAULT);
  }

  /** The size to scale video to before it is given to {@link #accept}. */
  Size videoSize(Size source);

  /** Analyses a picture on its own, as thoroughly as it can. */
  A still(Frame frame);

  Optional<Supplier<A>> accept(Frame frame);

  /** Gives up the frame that is still waiting for its successor, if there is one. */
  Optional<Supplier<A>> flush();

  StageTimes times();
}
