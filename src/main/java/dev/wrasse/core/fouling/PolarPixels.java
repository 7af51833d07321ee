package dev.wrasse.core.fouling;

import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import org.hipparchus.util.FastMath;

/** A frame's blade pixels by distance and angle from the axis. Distances are in picture widths. */
final class PolarPixels {
  /** Every other pixel each way is plenty, at a quarter of the trigonometry. */
  private static final int STRIDE = 2;

  private static final double MIN_COHERENCE = 0.25;
  private static final double MIN_HUB_SHARE = 0.001;

  final float[] radius;
  final float[] angleRad;
  final boolean[] fouled;
  final int count;

  /** {@code aspect} is the camera's height over its width, which the mask does not keep. */
  PolarPixels(Mask classes, Spot axis, double aspect) {
    Size size = classes.size();
    int room = (size.width() / STRIDE + 1) * (size.height() / STRIDE + 1);
    radius = new float[room];
    angleRad = new float[room];
    fouled = new boolean[room];
    int found = 0;
    for (int y = 0; y < size.height(); y += STRIDE) {
      for (int x = 0; x < size.width(); x += STRIDE) {
        int id = classes.at(x, y);
        if (id == BladeClass.BLADE || id == BladeClass.ATTACHMENT) {
          double across = (x + 0.5) / size.width() - axis.across();
          double down = ((y + 0.5) / size.height() - axis.down()) * aspect;
          radius[found] = (float) Math.sqrt(across * across + down * down);
          angleRad[found] = (float) FastMath.atan2(down, across);
          fouled[found++] = id == BladeClass.ATTACHMENT;
        }
      }
    }
    count = found;
  }

  /** The angle of some blade, clockwise from the right. Empty if the pixels do not form blades. */
  OptionalDouble phaseRad(int blades) {
    double cos = 0;
    double sin = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
      cos += radius[i] * FastMath.cos(blades * angleRad[i]);
      sin += radius[i] * FastMath.sin(blades * angleRad[i]);
      total += radius[i];
    }
    return Math.hypot(cos, sin) > MIN_COHERENCE * total
        ? OptionalDouble.of(Math.atan2(sin, cos) / blades)
        : OptionalDouble.empty();
  }

  /** The hub's centre; empty if it is missing, or cut by the picture's edge. */
  static Optional<Spot> hubIn(Mask classes) {
    Size size = classes.size();
    IntSummaryStatistics columns = new IntSummaryStatistics();
    IntSummaryStatistics rows = new IntSummaryStatistics();
    byte[] ids = classes.values();
    for (int pixel = 0; pixel < ids.length; pixel++) {
      if (ids[pixel] == BladeClass.SHAFT) {
        columns.accept(pixel % size.width());
        rows.accept(pixel / size.width());
      }
    }
    boolean whole =
        columns.getMin() > 0
            && rows.getMin() > 0
            && columns.getMax() < size.width() - 1
            && rows.getMax() < size.height() - 1;
    return whole && columns.getCount() >= MIN_HUB_SHARE * ids.length
        ? Optional.of(
            new Spot(
                (columns.getAverage() + 0.5) / size.width(),
                (rows.getAverage() + 0.5) / size.height()))
        : Optional.empty();
  }
}
