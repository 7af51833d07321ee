package dev.wrasse.core.picture;

import dev.wrasse.core.geometry.Point2;

/** One byte for each pixel, in rows: a class id, or a confidence from 0 to 255. */
public final class Mask {
  private final Size size;
  private final byte[] values;

  public Mask(Size size, byte[] values) {
    if (values.length != size.pixels()) {
      throw new IllegalArgumentException(values.length + " bytes are not a " + size + " mask");
    }
    this.size = size;
    this.values = values;
  }

  public Size size() {
    return size;
  }

  public byte[] values() {
    return values;
  }

  public int at(int x, int y) {
    return Byte.toUnsignedInt(values[y * size.width() + x]);
  }

  /** The value at the nearest pixel, or {@code outside} beyond the edges. */
  public int nearest(Point2 pointPx, int outside) {
    double x = pointPx.x() + 0.5;
    double y = pointPx.y() + 0.5;
    return x >= 0 && y >= 0 && x < size.width() && y < size.height()
        ? at((int) x, (int) y)
        : outside;
  }

  /** How many pixels hold each value, indexed by value. */
  public int[] histogram() {
    int[] counts = new int[256];
    for (byte value : values) {
      counts[Byte.toUnsignedInt(value)]++;
    }
    return counts;
  }
}
