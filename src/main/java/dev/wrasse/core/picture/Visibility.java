package dev.wrasse.core.picture;

import java.util.Arrays;

/**
 * Whether a picture shows enough to judge anything by. An empty mask on a poor one proves nothing.
 */
public enum Visibility {
  CLEAR,
  DARK,
  /** Turbid water or a fouled lens has left no edges. */
  MURKY;

  private static final int BLOCK_PX = 4;
  private static final int MIN_BRIGHT_LEVEL = 24;
  private static final int MIN_EDGE_STEP = 4;

  /** Judges by the brightest and sharpest few hundredths, since the subject may be small. */
  public static Visibility of(Picture picture) {
    int columns = picture.size().width() / BLOCK_PX;
    int rows = picture.size().height() / BLOCK_PX;
    int[] levels = new int[256];
    int[] steps = new int[256];
    int[] above = new int[columns];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int level = blockLevel(picture, column * BLOCK_PX, row * BLOCK_PX);
        levels[level]++;
        if (row > 0 && column > 0) {
          steps[Math.max(Math.abs(level - above[column]), Math.abs(level - above[column - 1]))]++;
        }
        above[column] = level;
      }
    }
    if (exceededBy(levels, 0.02) < MIN_BRIGHT_LEVEL) {
      return DARK;
    }
    return exceededBy(steps, 0.01) < MIN_EDGE_STEP ? MURKY : CLEAR;
  }

  /** Averaging a block keeps sensor noise from passing for detail. */
  private static int blockLevel(Picture picture, int left, int top) {
    byte[] bgr = picture.bgr();
    int sum = 0;
    for (int y = top; y < top + BLOCK_PX; y++) {
      int start = 3 * (y * picture.size().width() + left);
      for (int i = start; i < start + 3 * BLOCK_PX; i++) {
        sum += Byte.toUnsignedInt(bgr[i]);
      }
    }
    return sum / (3 * BLOCK_PX * BLOCK_PX);
  }

  private static int exceededBy(int[] histogram, double share) {
    double left = share * Arrays.stream(histogram).sum();
    int value = histogram.length - 1;
    while (value > 0 && (left -= histogram[value]) >= 0) {
      value--;
    }
    return value;
  }
}
