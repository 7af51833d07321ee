package dev.wrasse.core.picture;

/** Rows of packed 8-bit blue, green and red. The bytes are shared, so nobody writes to them. */
public final class Picture {
  private final Size size;
  private final byte[] bgr;

  public Picture(Size size, byte[] bgr) {
    if (bgr.length != 3 * size.pixels()) {
      throw new IllegalArgumentException(bgr.length + " bytes are not a " + size + " picture");
    }
    this.size = size;
    this.bgr = bgr;
  }

  public Size size() {
    return size;
  }

  public byte[] bgr() {
    return bgr;
  }
}
