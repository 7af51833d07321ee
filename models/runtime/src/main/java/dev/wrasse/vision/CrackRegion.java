package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.countNonZero;
import static org.bytedeco.opencv.global.opencv_imgproc.connectedComponents;

import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * One connected crack in a picture. The box is in shares of the picture's width and height.
 *
 * @param areaShare the share of the picture that it covers
 * @param confidence the model's mean confidence over it, from 0 to 1
 * @param slenderness its span squared over its area, which is about its length over its width
 */
public record CrackRegion(
    Spot topLeft, Spot bottomRight, double areaShare, double confidence, double slenderness) {
  /** Shorter marks are as often pits, grains or marine snow. */
  private static final int MIN_SPAN_PX = 40;

  private static final double MIN_CONFIDENCE = 0.75;

  /** Under these, crevices in rock pass for cracks. */
  private static final double SURE_CONFIDENCE = 0.9;

  private static final double SURE_SLENDERNESS = 8;

  private static final int BRIDGED_GAP_PX = 9;

  /** Whether to report it unprompted. Less will do where a pilot has already picked out a crack. */
  public boolean isSure() {
    return confidence >= SURE_CONFIDENCE && slenderness >= SURE_SLENDERNESS;
  }

  /** The likely cracks, largest first. Pieces with small gaps between them count as one. */
  public static List<CrackRegion> findIn(Segmentation segmentation) {
    Size size = segmentation.classes().size();
    byte[] classes = segmentation.classes().values();
    byte[] confidence = segmentation.confidence().values();
    try (PointerScope scope = new PointerScope()) {
      Mat cracks = Mats.where(segmentation.classes(), CrackClass.CRACK);
      if (countNonZero(cracks) == 0) {
        return List.of();
      }

      Mat labelled = new Mat();
      Tally[] tallies =
          Stream.generate(Tally::new)
              .limit(connectedComponents(Mats.grown(cracks, BRIDGED_GAP_PX / 2), labelled))
              .toArray(Tally[]::new);
      IntBuffer labels = labelled.createBuffer();
      for (int pixel = 0; pixel < classes.length; pixel++) {
        if (classes[pixel] == CrackClass.CRACK) {
          tallies[labels.get(pixel)].add(
              pixel % size.width(), pixel / size.width(), Byte.toUnsignedInt(confidence[pixel]));
        }
      }
      return Arrays.stream(tallies)
          .filter(Tally::isLikely)
          .map(tally -> tally.toRegion(size))
          .sorted(Comparator.comparingDouble(CrackRegion::areaShare).reversed())
          .toList();
    }
  }

  /** Whether the box, grown by a share of the picture each way, holds a point. */
  public boolean isNear(Spot spot, double margin) {
    return spot.across() >= topLeft.across() - margin
        && spot.across() <= bottomRight.across() + margin
        && spot.down() >= topLeft.down() - margin
        && spot.down() <= bottomRight.down() + margin;
  }

  private static final class Tally {
    private final IntSummaryStatistics columns = new IntSummaryStatistics();
    private final IntSummaryStatistics rows = new IntSummaryStatistics();
    private final IntSummaryStatistics confidences = new IntSummaryStatistics();

    void add(int column, int row, int confidence) {
      columns.accept(column);
      rows.accept(row);
      confidences.accept(confidence);
    }

    boolean isLikely() {
      return confidences.getAverage() >= 255 * MIN_CONFIDENCE && spanPx() >= MIN_SPAN_PX;
    }

    double spanPx() {
      return Math.hypot(columns.getMax() - columns.getMin(), rows.getMax() - rows.getMin());
    }

    CrackRegion toRegion(Size size) {
      double width = size.width();
      double height = size.height();
      return new CrackRegion(
          new Spot(columns.getMin() / width, rows.getMin() / height),
          new Spot((columns.getMax() + 1) / width, (rows.getMax() + 1) / height),
          (double) columns.getCount() / size.pixels(),
          confidences.getAverage() / 255,
          spanPx() * spanPx() / (double) columns.getCount());
    }
  }
}
