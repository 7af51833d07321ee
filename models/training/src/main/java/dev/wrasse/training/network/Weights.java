package dev.wrasse.training.network;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/** Declares one named tensor of parameters. */
public record Weights(String name, List<Integer> shape, Role role) {
  /** Decides how a tensor starts out and how it is updated. */
  public enum Role {
    KERNEL,
    BIAS,
    GAIN,
    RUNNING_MEAN,
    RUNNING_VARIANCE
  }

  public int count() {
    return shape.stream().reduce(1, (a, b) -> a * b);
  }

  public boolean isLearned() {
    return role != Role.RUNNING_MEAN && role != Role.RUNNING_VARIANCE;
  }

  float[] initialValues(Random random) {
    double heDeviation = Math.sqrt(2.0 * shape.get(0) / count());
    float[] values = new float[count()];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          switch (role) {
            case KERNEL -> (float) (0.5 * heDeviation * truncatedNormal(random));
            case GAIN, RUNNING_VARIANCE -> 1;
            case BIAS, RUNNING_MEAN -> 0;
          };
    }
    return values;
  }

  private static double truncatedNormal(Random random) {
    return DoubleStream.generate(random::nextGaussian)
        .filter(value -> Math.abs(value) < 2)
        .findFirst()
        .orElseThrow();
  }
}
