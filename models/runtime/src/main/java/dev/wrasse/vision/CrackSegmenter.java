package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.bitwise_and;
import static org.bytedeco.opencv.global.opencv_core.greaterThanEquals;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_ELLIPSE;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_OPEN;
import static org.bytedeco.opencv.global.opencv_imgproc.getStructuringElement;
import static org.bytedeco.opencv.global.opencv_imgproc.morphologyEx;

import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Segments a picture of any size at its own resolution, in overlapping tiles. */
public final class CrackSegmenter {
  /** Each tile's outer band lacks context, so its neighbours supply those pixels. */
  private static final int OVERLAP_PX = 64;

  private static final double MAX_STRETCH = 1.1;
  private static final int WIDE_AT_HALF_SIZE_PX = 7;
  private static final int SURE_AT_HALF_SIZE = 224;

  /**
   * Gaps between rocks also look like cracks at half size, so that alone earns little confidence.
   */
  private static final byte ONLY_AT_HALF_SIZE = (byte) 185;

  private final OnnxModel model;

  public CrackSegmenter(OnnxModel model) {
    this.model = model;
  }

  /**
   * The size at which video is analysed: one tile if the shape allows, and never distorted much.
   */
  public Size videoSize(Size source) {
    Size tile = model.inputSize();
    double stretch = (double) source.width() * tile.height() / source.height() / tile.width();
    if (stretch < MAX_STRETCH && stretch > 1 / MAX_STRETCH) {
      return tile;
    }
    double scale = Math.min(1, (double) tile.width() / Math.max(source.width(), source.height()));
    return new Size(
        (int) Math.ceil(source.width() * scale), (int) Math.ceil(source.height() * scale));
  }

  public Segmentation segment(Picture picture) {
    Size size = picture.size();
    Size tile = model.inputSize();
    if (size.equals(tile)) {
      return model.run(ModelInput.single(picture));
    }
    Segmentation whole =
        new Segmentation(
            new Mask(size, new byte[size.pixels()]), new Mask(size, new byte[size.pixels()]));
    record Tile(Span columns, Span rows) {}
    Span.covering(size.height(), tile.height()).stream()
        .flatMap(
            rows ->
                Span.covering(size.width(), tile.width()).stream()
                    .map(columns -> new Tile(columns, rows)))
        .toList()
        .parallelStream()
        .forEach(
            each -> {
              Segmentation part =
                  model.run(
                      ModelInput.single(
                          Pictures.window(picture, each.columns.start, each.rows.start, tile)));
              paste(part.classes(), whole.classes(), each.columns, each.rows);
              paste(part.confidence(), whole.confidence(), each.columns, each.rows);
            });
    return whole;
  }

  /** The mean of two looks, one of them upside down. Their mistakes differ, so many cancel. */
  private Segmentation segmentBothWays(Picture picture) {
    List<Segmentation> looks =
        Stream.of(picture, Pictures.upsideDown(picture)).parallel().map(this::segment).toList();
    byte[] classes = looks.get(0).classes().values();
    byte[] confidence = looks.get(0).confidence().values();
    for (int pixel = 0, turned = classes.length - 1; turned >= 0; pixel++, turned--) {
      byte otherClass = looks.get(1).classes().values()[turned];
      float odds = oddsOf(confidence[pixel]);
      float otherOdds = oddsOf(looks.get(1).confidence().values()[turned]);
      double meanOdds =
          Math.sqrt(
              otherClass == classes[pixel]
                  ? odds * otherOdds
                  : Math.max(odds / otherOdds, otherOdds / odds));
      confidence[pixel] = (byte) (256 * meanOdds / (1 + meanOdds));
      classes[pixel] = otherOdds > odds ? otherClass : classes[pixel];
    }
    return looks.get(0);
  }

  private static float oddsOf(byte confidence) {
    float level = Byte.toUnsignedInt(confidence) + 0.5f;
    return level / (256 - level);
  }

  /**
   * Looks both ways up, and also at half size, where a crack too wide for the model to take in is
   * of an ordinary width.
   */
  public Segmentation segmentStill(Picture picture) {
    return withWideCracks(picture, segmentBothWays(picture));
  }

  private Segmentation withWideCracks(Picture picture, Segmentation fine) {
    Picture half = Pictures.resized(picture, picture.size().scaled(0.5));
    Segmentation coarse =
        half.size().longSide() > model.inputSize().longSide()
            ? withWideCracks(half, segment(half))
            : segment(half);
    try (PointerScope scope = new PointerScope()) {
      Mat wide = Mats.where(coarse.classes(), CrackClass.CRACK);
      bitwise_and(
          wide, greaterThanEquals(Mats.of(coarse.confidence()), SURE_AT_HALF_SIZE).asMat(), wide);
      morphologyEx(
          wide,
          wide,
          MORPH_OPEN,
          getStructuringElement(
              MORPH_ELLIPSE, Mats.size(WIDE_AT_HALF_SIZE_PX, WIDE_AT_HALF_SIZE_PX)));
      byte[] added = Pictures.resized(Mats.toMask(wide), picture.size()).values();

      for (int pixel = 0; pixel < added.length; pixel++) {
        if (added[pixel] != 0 && fine.classes().values()[pixel] == CrackClass.BACKGROUND) {
          fine.classes().values()[pixel] = CrackClass.CRACK;
          fine.confidence().values()[pixel] = ONLY_AT_HALF_SIZE;
        }
      }
    }
    return fine;
  }

  /** Several stills. Small ones go through the model two to a tile, and at their own size only. */
  public List<Segmentation> segmentStills(List<Picture> pictures) {
    Size half = new Size(model.inputSize().width() / 2, model.inputSize().height());
    if (!pictures.stream()
        .allMatch(
            each ->
                each.size().width() <= half.width() - OVERLAP_PX / 2
                    && each.size().height() <= half.height())) {
      return pictures.parallelStream().map(this::segmentStill).toList();
    }
    return IntStream.range(0, (pictures.size() + 1) / 2)
        .parallel()
        .mapToObj(
            pair ->
                segmentSideBySide(
                    pictures.subList(2 * pair, Math.min(pictures.size(), 2 * pair + 2)), half))
        .flatMap(List::stream)
        .toList();
  }

  private List<Segmentation> segmentSideBySide(List<Picture> pair, Size half) {
    Size tile = model.inputSize();
    byte[] bgr = new byte[3 * tile.pixels()];
    for (int side = 0; side < pair.size(); side++) {
      byte[] padded = Pictures.window(pair.get(side), 0, 0, half).bgr();
      for (int row = 0; row < half.height(); row++) {
        System.arraycopy(
            padded,
            3 * row * half.width(),
            bgr,
            3 * (row * tile.width() + side * half.width()),
            3 * half.width());
      }
    }
    Segmentation both = model.run(ModelInput.single(new Picture(tile, bgr)));
    List<Segmentation> results = new ArrayList<>();
    for (int side = 0; side < pair.size(); side++) {
      Size size = pair.get(side).size();
      Segmentation one =
          new Segmentation(
              new Mask(size, new byte[size.pixels()]), new Mask(size, new byte[size.pixels()]));
      Span columns = new Span(-side * half.width(), 0, size.width());
      paste(both.classes(), one.classes(), columns, new Span(0, 0, size.height()));
      paste(both.confidence(), one.confidence(), columns, new Span(0, 0, size.height()));
      results.add(one);
    }
    return results;
  }

  private static void paste(Mask tile, Mask whole, Span columns, Span rows) {
    for (int row = rows.keepFrom; row < rows.keepTo; row++) {
      System.arraycopy(
          tile.values(),
          (row - rows.start) * tile.size().width() + columns.keepFrom - columns.start,
          whole.values(),
          row * whole.size().width() + columns.keepFrom,
          columns.keepTo - columns.keepFrom);
    }
  }

  /** Along one axis: where a tile starts, and the part of the picture that it decides. */
  record Span(int start, int keepFrom, int keepTo) {
    static List<Span> covering(int length, int tile) {
      int stride = tile - Math.min(OVERLAP_PX, tile / 2);
      List<Span> spans = new ArrayList<>();
      int start = 0;
      int keepFrom = 0;
      while (start + tile < length) {
        int next = Math.min(start + stride, length - tile);
        int seam = (start + tile + next) / 2;
        spans.add(new Span(start, keepFrom, seam));
        start = next;
        keepFrom = seam;
      }
      spans.add(new Span(start, keepFrom, length));
      return spans;
    }
  }
}
