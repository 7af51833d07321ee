package dev.wrasse.core.fouling;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Spot;
import org.jspecify.annotations.Nullable;

/**
 * What the site knows of the rotor in the picture.
 *
 * @param axis where the shaft is, which may be outside the picture; null to find it from the hub
 * @param tipRadius as a share of the picture's width; null to find it from the blades
 */
public record RotorView(int blades, @Nullable Spot axis, @Nullable Double tipRadius) {
  public static final int MAX_BLADES = 8;

  public RotorView {
    BadInputException.requireInRange("the number of blades", blades, 2, MAX_BLADES);
    if (axis != null) {
      BadInputException.requireInRange(
          "the axis's distance in picture widths", Math.hypot(axis.across(), axis.down()), 0, 20);
    }
    if (tipRadius != null) {
      BadInputException.requireInRange("the tip radius in picture widths", tipRadius, 0.05, 20);
    }
  }

  double pitchRad() {
    return 2 * Math.PI / blades;
  }
}
