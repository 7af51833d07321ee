package dev.wrasse.core.geometry;

import org.hipparchus.util.MathUtils;

/** Angle arithmetic. */
public final class Angles {
  private Angles() {}

  /** The same direction, within half a turn of zero. */
  public static double wrapRad(double angleRad) {
    return MathUtils.normalizeAngle(angleRad, 0);
  }
}
