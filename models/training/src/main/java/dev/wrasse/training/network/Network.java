package dev.wrasse.training.network;

import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A segmentation network. Its last operator gives, for each cell of {@code cellPx} squared pixels,
 * the score of each class at each of them: channel = (class * cellPx + row) * cellPx + column.
 *
 * @param inputSize the size at which it is exported; it trains at any multiple of 32
 */
public record Network(Task task, Size inputSize, int cellPx, List<Op> ops) {
  public Network {
    ops = List.copyOf(ops);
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
