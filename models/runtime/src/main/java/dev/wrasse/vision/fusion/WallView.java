package dev.wrasse.vision.fusion;

import static org.bytedeco.opencv.global.opencv_core.bitwise_and;
import static org.bytedeco.opencv.global.opencv_core.bitwise_or;
import static org.bytedeco.opencv.global.opencv_core.countNonZero;
import static org.bytedeco.opencv.global.opencv_core.lessThanEquals;
import static org.bytedeco.opencv.global.opencv_core.mean;
import static org.bytedeco.opencv.global.opencv_core.not;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_OPEN;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_RECT;
import static org.bytedeco.opencv.global.opencv_imgproc.connectedComponents;
import static org.bytedeco.opencv.global.opencv_imgproc.getStructuringElement;
import static org.bytedeco.opencv.global.opencv_imgproc.morphologyEx;

import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.Mats;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * One segmented picture of a wall.
 *
 * @param hidden 255 where something stands in front of the wall
 */
public record WallView(Picture picture, Segmentation segmentation, Mask hidden) {
  /** An occluder's blurred edge is neither wall nor plant. */
  private static final int FRINGE_PX = 2;

  private static final int BLACK_LEVEL = 8;
  private static final int MIN_BLOCK_PX = 11;
  private static final double MIN_BLOCKINESS = 0.95;

  public static WallView of(Picture picture, CrackSegmenter segmenter) {
    return allOf(List.of(picture), segmenter).get(0);
  }

  static List<WallView> allOf(List<Picture> pictures, CrackSegmenter segmenter) {
    try (PointerScope scope = new PointerScope()) {
      List<Mat> blanks = pictures.stream().map(WallView::blanked).toList();
      List<Segmentation> found =
          segmenter.segmentStills(
              IntStream.range(0, pictures.size())
                  .mapToObj(i -> filled(pictures.get(i), blanks.get(i)))
                  .toList());
      return IntStream.range(0, pictures.size())
          .mapToObj(
              i -> {
                Mat hidden =
                    Mats.grown(Mats.where(found.get(i).classes(), CrackClass.OCCLUDER), FRINGE_PX);
                // A crack that shows between two leaves is seen, however narrow the gap.
                bitwise_and(
                    hidden,
                    not(Mats.where(found.get(i).classes(), CrackClass.CRACK)).asMat(),
                    hidden);
                bitwise_or(hidden, Mats.grown(blanks.get(i), FRINGE_PX), hidden);
                return new WallView(pictures.get(i), found.get(i), Mats.toMask(hidden));
              })
          .toList();
    }
  }

  /** Left black, a block's edge would pass for a crack. */
  private static Picture filled(Picture picture, Mat blanked) {
    if (countNonZero(blanked) == 0) {
      return picture;
    }
    Mat colour = Mats.of(picture);
    colour.setTo(new Mat(mean(colour, not(blanked).asMat())).reshape(1, 4), Mats.grown(blanked, 1));
    return Mats.toPicture(colour);
  }

  /** Black rectangles, as in the paper's data or a masked overlay. A black crack is more ragged. */
  private static Mat blanked(Picture picture) {
    Mat black = lessThanEquals(Mats.grey(picture), BLACK_LEVEL).asMat();
    Mat blocks = new Mat();
    morphologyEx(
        black,
        blocks,
        MORPH_OPEN,
        getStructuringElement(MORPH_RECT, Mats.size(MIN_BLOCK_PX, MIN_BLOCK_PX)));
    if (countNonZero(blocks) == 0) {
      return blocks;
    }
    Mat labelled = new Mat();
    int[] area = new int[connectedComponents(black, labelled)];
    int[] blocky = new int[area.length];
    IntBuffer labels = labelled.createBuffer();
    byte[] values = Mats.toMask(blocks).values();
    for (int pixel = 0; pixel < values.length; pixel++) {
      area[labels.get(pixel)]++;
      blocky[labels.get(pixel)] += values[pixel] == 0 ? 0 : 1;
    }
    for (int pixel = 0; pixel < values.length; pixel++) {
      values[pixel] =
          blocky[labels.get(pixel)] >= MIN_BLOCKINESS * area[labels.get(pixel)] ? values[pixel] : 0;
    }
    return Mats.of(new Mask(picture.size(), values));
  }

  public Size size() {
    return picture.size();
  }

  /** From 0 to 255. Where another class wins, crack is given all that is left. */
  Mask crackScores() {
    byte[] classes = segmentation.classes().values();
    byte[] scores = segmentation.confidence().values().clone();
    for (int pixel = 0; pixel < scores.length; pixel++) {
      scores[pixel] = classes[pixel] == CrackClass.CRACK ? scores[pixel] : (byte) ~scores[pixel];
    }
    return new Mask(size(), scores);
  }
}
