package dev.wrasse.training.network;

import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.ModelContract;
import dev.wrasse.vision.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A segmentation network. Its last operator gives, for each cell of {@code cellPx} squared pixels,
 * the score of each class at each of them: channel = (class * cellPx + row) * cellPx + column. It
 * trains at any multiple of 32 pixels.
 */
public record Network(Design design, int cellPx, List<Op> ops) {
  public Network {
    ops = List.copyOf(ops);
  }

  public Task task() {
    return design.task();
  }

  /** The size at which it is exported. */
  public Size inputSize() {
    return task() == Task.CRACK ? new Size(640, 352) : new Size(480, 480);
  }

  public boolean fusesNeighbours() {
    return ops.contains(new Op.Pixels(ModelContract.PREVIOUS));
  }

  public long parameters() {
    return weights().stream().filter(Weights::isLearned).mapToLong(Weights::count).sum();
  }

  public List<Weights> weights() {
    return ops.stream().flatMap(op -> op.weights().stream()).toList();
  }

  public Map<String, float[]> initialValues(long seed) {
    Random random = new Random(seed);
    Map<String, float[]> values = new HashMap<>();
    weights().forEach(weights -> values.put(weights.name(), weights.initialValues(random)));
    return values;
  }
}
