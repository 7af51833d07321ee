package dev.wrasse.scenes;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.util.Arrays;

/** Surfaces as they would look in air, with each pixel's range and true class. */
public final class Canvas {
  final float[] red;
  final float[] green;
  final float[] blue;
  final float[] rangeM;
  final byte[] labels;
  private final Size size;

  public Canvas(Size size) {
    this.size = size;
    red = new float[size.pixels()];
    green = new float[size.pixels()];
    blue = new float[size.pixels()];
    rangeM = new float[size.pixels()];
    labels = new byte[size.pixels()];
  }

  /** A photograph as a flat backdrop. */
  public static Canvas of(Picture photograph, float rangeM) {
    Canvas canvas = new Canvas(photograph.size());
    byte[] bgr = photograph.bgr();
    for (int pixel = 0; pixel < canvas.labels.length; pixel++) {
      canvas.blue[pixel] = Byte.toUnsignedInt(bgr[3 * pixel]) / 255f;
      canvas.green[pixel] = Byte.toUnsignedInt(bgr[3 * pixel + 1]) / 255f;
      canvas.red[pixel] = Byte.toUnsignedInt(bgr[3 * pixel + 2]) / 255f;
    }
    Arrays.fill(canvas.rangeM, rangeM);
    return canvas;
  }

  public Size size() {
    return size;
  }

  public Canvas copy() {
    Canvas copy = new Canvas(size);
    System.arraycopy(red, 0, copy.red, 0, red.length);
    System.arraycopy(green, 0, copy.green, 0, red.length);
    System.arraycopy(blue, 0, copy.blue, 0, red.length);
    System.arraycopy(rangeM, 0, copy.rangeM, 0, red.length);
    System.arraycopy(labels, 0, copy.labels, 0, red.length);
    return copy;
  }

  public void blend(int pixel, float r, float g, float b, float opacity) {
    red[pixel] += opacity * (r - red[pixel]);
    green[pixel] += opacity * (g - green[pixel]);
    blue[pixel] += opacity * (b - blue[pixel]);
  }

  public void blend(int pixel, Rgb colour, float gain, float opacity) {
    blend(pixel, colour.red() * gain, colour.green() * gain, colour.blue() * gain, opacity);
  }

  public void shade(int pixel, float gain) {
    red[pixel] *= gain;
    green[pixel] *= gain;
    blue[pixel] *= gain;
  }

  public void blendRange(int pixel, float metres, float opacity) {
    rangeM[pixel] += opacity * (metres - rangeM[pixel]);
  }

  public void label(int pixel, byte classId) {
    labels[pixel] = classId;
  }
}
