package dev.wrasse.core.mission;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.viewpoints.Arc;
import org.jspecify.annotations.Nullable;

/**
 * What the pilot asks for.
 *
 * @param target where the crack is in the picture
 * @param rangeM the pilot's own estimate of the distance ahead, for assisted mode without a sonar
 */
public record MissionRequest(
    MissionPlan.Mode mode, Spot target, Arc arc, double slopeDeg, @Nullable Double rangeM) {
  public MissionRequest {
    BadInputException.requireInRange(
        "the target's share of the picture's width", target.across(), 0, 1);
    BadInputException.requireInRange(
        "the target's share of the picture's height", target.down(), 0, 1);
    BadInputException.requireInRange("the face's slope in degrees", slopeDeg, 30, 90);
    if (rangeM != null) {
      BadInputException.requireInRange("the range in metres", rangeM, 0.2, Marking.MAX_RANGE_M);
    }
  }
}
