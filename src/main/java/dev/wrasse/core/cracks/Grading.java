package dev.wrasse.core.cracks;

import dev.wrasse.core.BadInputException;

/** The widths at which a crack's grade changes. */
public record Grading(double mediumMm, double wideMm) {
  /** As ACI 201.1R is usually quoted. */
  public static final Grading DEFAULT = new Grading(1, 2);

  /** By the crack's widest part. */
  public enum Grade {
    FINE,
    MEDIUM,
    WIDE
  }

  public Grading {
    BadInputException.requireInRange("medium_mm", mediumMm, 0.01, 1000);
    BadInputException.requireInRange("wide_mm", wideMm, mediumMm, 1000);
  }

  public Grade of(double widthMm) {
    return widthMm < mediumMm ? Grade.FINE : widthMm <= wideMm ? Grade.MEDIUM : Grade.WIDE;
  }
}
