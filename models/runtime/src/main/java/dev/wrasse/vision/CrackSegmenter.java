package dev.wrasse.vision;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.util.ArrayList;
import java.util.List;

/** Segments a picture of any size at its own resolution, in overlapping tiles. */
public final class CrackSegmenter {
  /** Each tile's outer band lacks context, so its neighbours supply those pixels. */
  private static final int OVERLAP_PX = 64;

  private static final double MAX_STRETCH = 1.1;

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
    for (Span rows : Span.covering(size.height(), tile.height())) {
      for (Span columns : Span.covering(size.width(), tile.width())) {
        Segmentation part =
            model.run(ModelInput.single(Pictures.window(picture, columns.start, rows.start, tile)));
        paste(part.classes(), whole.classes(), columns, rows);
        paste(part.confidence(), whole.confidence(), columns, rows);
      }
    }
    return whole;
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
