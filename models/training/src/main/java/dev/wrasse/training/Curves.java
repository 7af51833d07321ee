package dev.wrasse.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wrasse.core.plot.Chart;
import dev.wrasse.drivers.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run's loss and held-out score so far, as a table and a chart. */
final class Curves {
  /** {@code heldOut} is strict F1 for cracks and mIoU for blades; null if nothing is held out. */
  record Point(int step, double learningRate, double loss, @Nullable Double heldOut) {}

  private Curves() {}

  static void write(Path folder, List<Point> points) throws IOException {
    String rows =
        points.stream()
            .map(
                point ->
                    point.step
                        + ","
                        + (float) point.learningRate
                        + ","
                        + (float) point.loss
                        + ","
                        + Objects.toString(point.heldOut, "")
                        + "\n")
            .collect(Collectors.joining());
    DurableFiles.write(
        folder.resolve("curves.csv"),
        ("step,learning_rate,loss,held_out\n" + rows).getBytes(UTF_8));
    List<Chart.Point> losses =
        points.stream().map(point -> new Chart.Point(point.step, point.loss)).toList();
    List<Chart.Point> scores =
        points.stream()
            .filter(point -> point.heldOut != null)
            .map(point -> new Chart.Point(point.step, requireNonNull(point.heldOut)))
            .toList();
    Chart chart =
        new Chart(
            "step",
            "loss and score",
            false,
            List.of(
                new Chart.Series("loss", true, losses),
                new Chart.Series("held-out score", true, scores)));
    DurableFiles.write(folder.resolve("curves.svg"), chart.toSvg().getBytes(UTF_8));
  }
}
