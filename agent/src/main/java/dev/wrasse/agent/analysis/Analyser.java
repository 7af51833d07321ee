package dev.wrasse.agent.analysis;

import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.util.Optional;

/** Analyses frames in order, on one thread. A result may lag its frame by one. */
public interface Analyser<A extends Analysis> {
  static Analyser<?> of(Task task, OnnxModel model) {
    return task == Task.CRACK
        ? new CrackAnalyser(model)
        : new BladeAnalyser(model, EntropyWeighting.DEFAULT);
  }

  /** The size to scale video to before it is given to {@link #accept}. */
  Size videoSize(Size source);

  Optional<A> accept(Frame frame);

  /** Gives up the frame that is still waiting for its successor, if there is one. */
  Optional<A> flush();

  StageTimes times();
}
