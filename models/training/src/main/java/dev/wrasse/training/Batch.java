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
  NDArray loss(Task task, boolean binary, NDArray scores) {
    int[] overPixels = {2, 3};
    NDArray probabilities = scores.softmax(1);
    NDArray wrong = probabilities.mul(allowed.eq(0).toType(DataType.FLOAT32, false));
    // Either way this is how likely the truth is: for each class in turn, or for the pixel.
    NDArray likelihood =
        binary
            ? probabilities.sub(1).mul(certain).sub(wrong).add(1).get(":, 1:")
            : probabilities.mul(allowed).sum(new int[] {1});
    NDArray crossEntropy = likelihood.add(1e-6f).log().mean().neg();
    NDArray hits = probabilities.mul(certain).sum(overPixels);
    NDArray falseAlarms = wrong.sum(overPixels);
    NDArray attempts = hits.add(falseAlarms).add(certain.sum(overPixels));
    int[] overPictures = {0};
    NDArray dice = dice(hits.sum(overPictures), attempts.sum(overPictures)).get("1:").mean();
    if (task == Task.CRACK) {
      // Pooled alone, one wide crack would outweigh every hairline in the batch.
      dice = dice.add(dice(hits, attempts).get(":, {}", (int) CrackClass.CRACK).mean()).div(2);
    }
    NDArray loss = crossEntropy.sub(dice).add(1);
    return task == Task.BLADE ? loss.add(coverError(probabilities)) : loss;
  }

  // The offset is about one small object, so that a picture without a class forgives a speck.
  private static NDArray dice(NDArray hits, NDArray attempts) {
    return hits.mul(2).add(100).div(attempts.add(100));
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
