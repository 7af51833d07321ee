package dev.wrasse.vision.measure;

import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.bitwise_and;
import static org.bytedeco.opencv.global.opencv_core.bitwise_or;
import static org.bytedeco.opencv.global.opencv_imgproc.DIST_L2;
import static org.bytedeco.opencv.global.opencv_imgproc.connectedComponents;
import static org.bytedeco.opencv.global.opencv_imgproc.distanceTransform;

import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.vision.Mats;
import dev.wrasse.vision.fusion.Fusion;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * One crack's centre lines in a fused mask: its longest path, then each branch. They cross small
 * gaps and unseen patches.
 *
 * @param lines in pixels, about one apart
 * @param halfWidthsPx the mask's half-width at every pixel
 */
record CentreLines(List<List<Point2>> lines, Mask halfWidthsPx) {
  private static final int GAP_REACH_PX = 10;
  private static final int UNSEEN_REACH_PX = 60;
  private static final int MIN_LENGTH_PX = 40;
  private static final int MAX_BRANCHES = 40;
  private static final int MAX_CRACKS = 50;

  /** A side branch that the model doubts is more often a joint or a stain's edge. */
  private static final int MIN_BRANCH_SCORE = 230;

  private static final int MIN_TRUNK_SCORE = 170;

  /** The cracks in a fusion, largest first. */
  static List<CentreLines> findIn(Fusion fusion) {
    Mask classes = fusion.classes();
    try (PointerScope scope = new PointerScope()) {
      Mat cracks = Mats.where(classes, CrackClass.CRACK);
      Mat passable = new Mat();
      bitwise_and(
          Mats.grown(cracks, UNSEEN_REACH_PX), Mats.where(classes, CrackClass.UNSEEN), passable);
      bitwise_or(passable, Mats.grown(cracks, GAP_REACH_PX), passable);
      Mat inset = new Mat();
      distanceTransform(cracks, inset, DIST_L2, 5);
      inset.convertTo(inset, CV_8U);
      Mask halfWidths = Mats.toMask(inset);
      Mat labelled = new Mat();
      int[] areas = new int[connectedComponents(passable, labelled)];
      int[] seeds = new int[areas.length];
      IntBuffer labels = labelled.createBuffer();
      for (int pixel = 0; pixel < classes.values().length; pixel++) {
        if (classes.values()[pixel] == CrackClass.CRACK) {
          areas[labels.get(pixel)]++;
          seeds[labels.get(pixel)] = pixel;
        }
      }
      PixelRoutes routes = new PixelRoutes(Mats.toMask(passable), halfWidths);
      return IntStream.range(1, areas.length)
          .filter(label -> areas[label] >= 2 * MIN_LENGTH_PX)
          .boxed()
          .sorted(Comparator.comparingInt(label -> -areas[label]))
          .limit(MAX_CRACKS)
          .map(
              label -> new CentreLines(trace(routes, seeds[label], halfWidths, fusion), halfWidths))
          .filter(crack -> !crack.lines.isEmpty())
          .toList();
    }
  }

  private static List<List<Point2>> trace(
      PixelRoutes routes, int seed, Mask halfWidths, Fusion fusion) {
    int width = halfWidths.size().width();
    List<Integer> tree = new ArrayList<>(routes.toFarthest(List.of(seed)).subList(0, 1));
    List<List<Point2>> lines = new ArrayList<>();
    for (int branch = 0; branch <= MAX_BRANCHES; branch++) {
      List<Integer> path = routes.toFarthest(tree);
      List<Point2> line =
          path.stream()
              .map(pixel -> new Point2(pixel % width, Math.floorDiv(pixel, width)))
              .toList();
      int widest =
          line.stream().mapToInt(point -> halfWidths.nearest(point, 0)).max().orElseThrow();
      if (line.size() < MIN_LENGTH_PX + 2 * widest) {
        break;
      }
      tree.addAll(path);
      boolean trunk = lines.isEmpty();
      int[] merit =
          line.stream()
              .mapToInt(
                  point ->
                      fusion.sight().nearest(point, 0) == Fusion.UNSEEN
                          ? 0
                          : fusion.scores().nearest(point, 0)
                              - (trunk ? MIN_TRUNK_SCORE : MIN_BRANCH_SCORE))
              .toArray();
      List<Point2> kept =
          trunk ? bestStretch(line, merit) : Arrays.stream(merit).sum() > 0 ? line : List.of();
      if (kept.size() >= MIN_LENGTH_PX + 2 * widest) {
        // A path runs on to the mask's far corner, half a width beyond the end of the crack's
        // middle.
        int trim = halfWidths.nearest(kept.get(widest), 0);
        int farTrim = trunk ? halfWidths.nearest(kept.get(kept.size() - 1 - widest), 0) : 0;
        lines.add(smoothed(kept.subList(trim, kept.size() - farTrim)));
      }
    }
    return lines;
  }

  /** The stretch whose merits have the greatest sum, which sheds doubtful ends. */
  private static List<Point2> bestStretch(List<Point2> line, int[] merit) {
    List<Point2> best = List.of();
    long bestSum = 0;
    long sum = 0;
    for (int from = 0, to = 0; to < merit.length; to++) {
      sum += merit[to];
      if (sum < 0) {
        sum = 0;
        from = to + 1;
      } else if (sum > bestSum) {
        bestSum = sum;
        best = line.subList(from, to + 1);
      }
    }
    return best;
  }

  private static List<Point2> smoothed(List<Point2> line) {
    return IntStream.range(0, line.size())
        .mapToObj(
            i -> {
              int reach = Math.min(2, Math.min(i, line.size() - 1 - i));
              Point2 sum = new Point2(0, 0);
              for (Point2 point : line.subList(i - reach, i + reach + 1)) {
                sum = sum.plus(1.0 / (2 * reach + 1), point);
              }
              return sum;
            })
        .toList();
  }

  double distancePx(Point2 point) {
    return lines.stream().flatMap(List::stream).mapToDouble(point::distance).min().orElseThrow();
  }
}
