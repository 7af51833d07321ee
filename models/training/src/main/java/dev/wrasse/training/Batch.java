package dev.wrasse.training;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Size;
import dev.wrasse.training.data.Example;
import dev.wrasse.vision.Task;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;

/**
 * Examples as tensors.
 *
 * @param allowed N x classes x H x W: 1 for each class that a pixel may be
 * @param certain the same, but only where a pixel's class is known exactly
 */
record Batch(NDList inputs, NDArray allowed, NDArray certain) {
  static Batch of(List<Example> examples, int classes, NDManager scope) {
    Size size = examples.get(0).labels().size();
    int count = examples.size();
    NDList inputs = new NDList();
    for (String name : examples.get(0).input().pictures().keySet()) {
      ByteBuffer pixels = ByteBuffer.allocate(3 * count * size.pixels());
      examples.forEach(
          example -> pixels.put(requireNonNull(example.input().pictures().get(name)).bgr()));
      inputs.add(
          scope.create(
              pixels.rewind(), new Shape(count, size.height(), size.width(), 3), DataType.UINT8));
      inputs.get(inputs.size() - 1).setName(name);
    }
    for (String name : examples.get(0).input().weights().keySet()) {
      FloatBuffer weights = FloatBuffer.allocate(count);
      examples.forEach(example -> weights.put(requireNonNull(example.input().weights().get(name))));
      inputs.add(scope.create(weights.array(), new Shape(count, 1, 1, 1)));
      inputs.get(inputs.size() - 1).setName(name);
    }
    byte[] allowed = new byte[count * classes * size.pixels()];
    byte[] certain = new byte[allowed.length];
    for (int example = 0; example < count; example++) {
      byte[] labels = examples.get(example).labels().values();
      for (int pixel = 0; pixel < labels.length; pixel++) {
        int first = example * classes * labels.length + pixel;
        if (labels[pixel] == Example.ANYTHING_BUT_CRACK) {
          allowed[first + CrackClass.BACKGROUND * labels.length] = 1;
          allowed[first + CrackClass.OCCLUDER * labels.length] = 1;
        } else {
          allowed[first + labels[pixel] * labels.length] = 1;
          certain[first + labels[pixel] * labels.length] = 1;
        }
      }
    }
    Shape shape = new Shape(count, classes, size.height(), size.width());
    return new Batch(inputs, floats(scope, allowed, shape), floats(scope, certain, shape));
  }

  private static NDArray floats(NDManager scope, byte[] values, Shape shape) {
    return scope
        .create(ByteBuffer.wrap(values), shape, DataType.UINT8)
        .toType(DataType.FLOAT32, false);
  }

  /** Cross-entropy plus Dice. Dice keeps rare classes from drowning in background. */
  NDArray loss(Task task, NDArray scores) {
    int[] overPixels = {0, 2, 3};
    NDArray probabilities = scores.softmax(1);
    NDArray crossEntropy =
        probabilities.mul(allowed).sum(new int[] {1}).add(1e-7f).log().mean().neg();
    NDArray hits = probabilities.mul(certain).sum(overPixels);
    NDArray falseAlarms =
        probabilities.mul(allowed.eq(0).toType(DataType.FLOAT32, false)).sum(overPixels);
    // The offset is about one small object, so that a batch without a class does not punish a
    // speck.
    float offset = 100;
    NDArray dice =
        hits.mul(2).add(offset).div(hits.add(falseAlarms).add(certain.sum(overPixels)).add(offset));
    NDArray loss = crossEntropy.sub(dice.get("1:").mean()).add(1);
    return task == Task.BLADE ? loss.add(coverError(probabilities)) : loss;
  }

  /** The mean error in each picture's cover, which is what the flag is raised on. */
  private NDArray coverError(NDArray probabilities) {
    return cover(probabilities).sub(cover(certain)).abs().mean();
  }

  private static NDArray cover(NDArray shares) {
    NDArray areas = shares.sum(new int[] {2, 3});
    NDArray fouled = areas.get(":, {}", (int) BladeClass.ATTACHMENT);
    // The offset keeps a sliver of blade from counting as much as a whole rotor.
    return fouled.div(fouled.add(areas.get(":, {}", (int) BladeClass.BLADE)).add(2000));
  }
}
