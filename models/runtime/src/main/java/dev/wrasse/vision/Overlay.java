package dev.wrasse.vision;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;

/** Tints a picture by class, for people to check a mask against. */
public final class Overlay {
  // Blue, green, red for class ids 1 and up. Red marks the fault in both tasks.
  private static final int[][] CRACK_TINTS = {{40, 40, 255}, {0, 220, 255}, {255, 60, 200}};
  private static final int[][] BLADE_TINTS = {{120, 230, 60}, {40, 40, 255}, {255, 190, 80}};

  private Overlay() {}

  public static Picture draw(Task task, Picture picture, Mask classes) {
    int[][] tints = task == Task.CRACK ? CRACK_TINTS : BLADE_TINTS;
    byte[] ids = Pictures.resized(classes, picture.size()).values();
    byte[] bgr = picture.bgr().clone();
    for (int pixel = 0; pixel < ids.length; pixel++) {
      if (ids[pixel] > 0 && ids[pixel] <= tints.length) {
        for (int channel = 0; channel < 3; channel++) {
          bgr[3 * pixel + channel] =
              (byte)
                  ((Byte.toUnsignedInt(bgr[3 * pixel + channel]) + tints[ids[pixel] - 1][channel])
                      / 2);
        }
      }
    }
    return new Picture(picture.size(), bgr);
  }
}
