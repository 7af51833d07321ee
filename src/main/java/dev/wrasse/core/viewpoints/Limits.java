package dev.wrasse.core.viewpoints;

import dev.wrasse.core.BadInputException;

/**
 * What the site and the vehicle allow.
 *
 * @param clearanceM the least distance from the vehicle's centre to the face or a keep-out
 * @param maxObliquityDeg the most oblique view that is still useful, from the face's normal
 */
public record Limits(
    double clearanceM,
    double maxObliquityDeg,
    double minDepthM,
    double maxDepthM,
    double maxTiltDeg) {
  public static final Limits DEFAULT = new Limits(0.5, 60, 0.5, 100, 45);

  /** Plans stand this much further off, so that tracking error does not use up the clearance. */
  private static final double PLANNING_MARGIN_M = 0.15;

  public Limits {
    // A BlueROV2 Heavy's corners are 0.37 m from its centre.
    BadInputException.requireInRange("the clearance in metres", clearanceM, 0.4, 5);
    BadInputException.requireInRange("the most oblique view in degrees", maxObliquityDeg, 10, 85);
    BadInputException.requireInRange("the least depth in metres", minDepthM, 0, 1000);
    BadInputException.requireInRange("the greatest depth in metres", maxDepthM, minDepthM, 1000);
    BadInputException.requireInRange("the camera's greatest tilt in degrees", maxTiltDeg, 0, 90);
  }

  public double plannedClearanceM() {
    return clearanceM + PLANNING_MARGIN_M;
  }
}
