package dev.wrasse.vision.fusion;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.cartToPolar;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.Sobel;

import dev.wrasse.vision.Mats;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * The dam paper's descriptor: gradients summed by ring and direction, relative to the main
 * direction.
 */
final class RingDescriptor {
  private static final int RADIUS_PX = 30;
  private static final int RINGS = 15;
  private static final int DIRECTIONS = 12;
  static final int LENGTH = RINGS * DIRECTIONS;

  /**
   * Directions are first counted this finely, so that they can be turned before they are merged.
   */
  private static final int FINE = 3 * DIRECTIONS;

  private static final int SIDE = 2 * RADIUS_PX + 1;
  private static final int[] RING_AT = new int[SIDE * SIDE];
  private static final float[] WEIGHT_AT = new float[SIDE * SIDE];

  static {
    for (int at = 0; at < RING_AT.length; at++) {
      double radius =
          Math.hypot(at % SIDE - RADIUS_PX, Math.floorDiv(at, SIDE) - RADIUS_PX) / RADIUS_PX;
      RING_AT[at] = Math.min(RINGS - 1, (int) (radius * RINGS));
      WEIGHT_AT[at] = radius < 1 ? (float) Math.exp(-2 * radius * radius) : 0;
    }
  }

  private final int width;
  private final int height;
  private final float[] strength;
  private final float[] directionDeg;

  RingDescriptor(Mat grey) {
    width = grey.cols();
    height = grey.rows();
    Mat soft = new Mat();
    grey.convertTo(soft, CV_32F);
    GaussianBlur(soft, soft, Mats.size(0, 0), 1.6);
    Mat across = new Mat();
    Mat down = new Mat();
    Sobel(soft, across, CV_32F, 1, 0);
    Sobel(soft, down, CV_32F, 0, 1);
    Mat lengths = new Mat();
    Mat angles = new Mat();
    cartToPolar(across, down, lengths, angles, true);
    strength = Mats.floats(lengths);
    directionDeg = Mats.floats(angles);
  }

  /** The rings from the inside out, with unit length. */
  float[] at(int x, int y) {
    float[] fine = new float[RINGS * FINE];
    for (int row = Math.max(0, y - RADIUS_PX); row <= Math.min(height - 1, y + RADIUS_PX); row++) {
      for (int column = Math.max(0, x - RADIUS_PX);
          column <= Math.min(width - 1, x + RADIUS_PX);
          column++) {
        int at = (row - y + RADIUS_PX) * SIDE + column - x + RADIUS_PX;
        int pixel = row * width + column;
        fine[RING_AT[at] * FINE + (int) (directionDeg[pixel] * FINE / 360) % FINE] +=
            WEIGHT_AT[at] * strength[pixel];
      }
    }
    int main = mainDirection(fine);
    float[] values = new float[LENGTH];
    double total = 1e-9;
    for (int i = 0; i < LENGTH; i++) {
      values[i] = around(fine, i / DIRECTIONS, main + i % DIRECTIONS * FINE / DIRECTIONS);
      total += values[i];
    }
    // Taking roots keeps one strong edge, such as the crack, from drowning the rest.
    for (int i = 0; i < LENGTH; i++) {
      values[i] = (float) Math.sqrt(values[i] / total);
    }
    return values;
  }

  private static int mainDirection(float[] fine) {
    float[] sums = new float[FINE];
    int best = 0;
    for (int direction = 0; direction < FINE; direction++) {
      for (int ring = 0; ring < RINGS; ring++) {
        sums[direction] += around(fine, ring, direction);
      }
      best = sums[direction] > sums[best] ? direction : best;
    }
    return best;
  }

  private static float around(float[] fine, int ring, int direction) {
    float sum = 0;
    for (int step = -2; step <= 2; step++) {
      sum += (3 - Math.abs(step)) * fine[ring * FINE + Math.floorMod(direction + step, FINE)];
    }
    return sum;
  }
}
