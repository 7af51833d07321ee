package dev.wrasse.vision.fusion;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.NORM_L2;
import static org.bytedeco.opencv.global.opencv_core.batchDistance;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.resize;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.Mats;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.KeyPoint;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point2f;
import org.bytedeco.opencv.opencv_features2d.SIFT;

/**
 * A sheet's keypoints and their descriptors. None lies on an occluder, and those near a crack come
 * first.
 */
final class Keypoints {
  private static final int PIXELS_PER_KEYPOINT = 400;
  private static final int MIN_KEPT = 200;

  /** The strongest are often on plants, and are then dropped. */
  private static final int CANDIDATES_PER_KEPT = 3;

  private static final int NEAR_CRACK_PX = 40;
  private static final double NEAR_CRACK_FAVOUR = 3;
  private static final double MAX_DISTANCE_RATIO = 0.85;

  private final List<Point2> points = new ArrayList<>();
  private final float[] descriptors;

  /** SIFT doubles what it is given, so with {@code shrink} 2 it works at the sheet's own size. */
  Keypoints(Sheet sheet, Descriptor descriptor, int shrink) {
    try (PointerScope scope = new PointerScope()) {
      Size size = sheet.size().scaled(1.0 / shrink);
      Homography toSheet =
          Homography.scaling(
              (double) sheet.size().width() / size.width(),
              (double) sheet.size().height() / size.height());
      Mat small = new Mat();
      resize(
          Mats.of(sheet.grey()), small, Mats.size(size.width(), size.height()), 0, 0, INTER_AREA);
      int wanted = Math.max(MIN_KEPT, sheet.size().pixels() / PIXELS_PER_KEYPOINT);
      // Water takes away contrast, so the threshold is a fifth of the usual one.
      SIFT sift = SIFT.create(CANDIDATES_PER_KEPT * wanted, 3, 0.008, 10, 1.6, true);
      KeyPointVector found = new KeyPointVector();
      Mat described = new Mat();
      if (descriptor == Descriptor.SIFT) {
        sift.detectAndCompute(small, new Mat(), found, described);
      } else {
        sift.detect(small, found);
      }
      List<Ranked> kept = ranked(found, sheet, toSheet).limit(wanted).toList();
      kept.forEach(each -> points.add(each.place));
      descriptors = descriptor == Descriptor.SIFT ? rowsOf(described, kept) : rings(sheet);
    }
  }

  private record Ranked(int index, Point2 place, double merit) {}

  private static float[] rowsOf(Mat described, List<Ranked> kept) {
    float[] all = Mats.floats(described);
    int length = described.cols();
    FloatBuffer rows = FloatBuffer.allocate(kept.size() * length);
    kept.forEach(each -> rows.put(all, each.index * length, length));
    return rows.array();
  }

  private static Stream<Ranked> ranked(KeyPointVector found, Sheet sheet, Homography toSheet) {
    Mask hidden = Mats.toMask(Mats.grown(Mats.of(sheet.hidden()), 3));
    Mask nearCrack = Mats.toMask(Mats.grown(Mats.of(sheet.cracks()), NEAR_CRACK_PX));
    return IntStream.range(0, (int) found.size())
        .mapToObj(
            index -> {
              KeyPoint point = found.get(index);
              Point2f inSmall = point.pt();
              Point2 place = toSheet.apply(new Point2(inSmall.x(), inSmall.y()));
              return new Ranked(
                  index,
                  place,
                  point.response() * (nearCrack.nearest(place, 0) == 0 ? 1 : NEAR_CRACK_FAVOUR));
            })
        .filter(each -> hidden.nearest(each.place, 255) == 0)
        .sorted(Comparator.comparingDouble(Ranked::merit).reversed());
  }

  private float[] rings(Sheet sheet) {
    // SIFT repeats a keypoint for each of its directions, and twins would fail the ratio test.
    List<Point2> distinct = points.stream().distinct().toList();
    points.clear();
    points.addAll(distinct);
    RingDescriptor rings = new RingDescriptor(Mats.of(sheet.grey()));
    FloatBuffer values = FloatBuffer.allocate(points.size() * RingDescriptor.LENGTH);
    points.forEach(
        point -> values.put(rings.at((int) Math.round(point.x()), (int) Math.round(point.y()))));
    return values.array();
  }

  /** Each keypoint with the other's nearest, where that is clearly nearer than the next. */
  List<Pairs.Pair> matchedTo(Keypoints other) {
    if (points.size() < 2 || other.points.size() < 2) {
      return List.of();
    }
    try (PointerScope scope = new PointerScope()) {
      Mat distances = new Mat();
      Mat indices = new Mat();
      batchDistance(
          asMat(), other.asMat(), distances, CV_32F, indices, NORM_L2, 2, new Mat(), 0, false);
      float[] distance = Mats.floats(distances);
      IntBuffer nearest = indices.createBuffer();
      Set<Point2> taken = new HashSet<>();
      return IntStream.range(0, points.size())
          .filter(i -> distance[2 * i] < MAX_DISTANCE_RATIO * distance[2 * i + 1])
          .boxed()
          .sorted(Comparator.comparingDouble(i -> distance[2 * i] / distance[2 * i + 1]))
          .map(i -> new Pairs.Pair(points.get(i), other.points.get(nearest.get(2 * i))))
          .filter(pair -> taken.add(pair.to()))
          .toList();
    }
  }

  private Mat asMat() {
    return new Mat(descriptors).reshape(1, points.size());
  }
}
