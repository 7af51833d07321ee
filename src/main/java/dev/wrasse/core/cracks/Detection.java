package dev.wrasse.core.cracks;

import dev.wrasse.core.geometry.Pinhole;

/** The limits within which an empty overlay says anything about the wall. */
public final class Detection {
  /** Beyond this, water hides too much for the wall to count as seen. */
  public static final double MAX_RANGE_M = 3;

  /**
   * Nine in ten generated cracks this wide become findings, in clear water; see docs/results.md.
   */
  private static final double SMALLEST_WIDTH_PX = 3;

  private Detection() {}

  /** {@code analysed} is the camera at the size that its pictures are analysed at. */
  public static double smallestWidthMm(Pinhole analysed, double rangeM) {
    return 1000 * SMALLEST_WIDTH_PX * rangeM / analysed.focalPx();
  }
}
