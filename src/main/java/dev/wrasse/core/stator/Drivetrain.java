package dev.wrasse.core.stator;

import dev.wrasse.core.BadInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What turns a stator frequency into rotor speed and blur: the turbine paper's Eq. 1 and 2.
 *
 * @param gearRatio generator turns for each rotor turn
 * @param levelLimitsDeg the most blur in each level but the last, inclusive
 */
public record Drivetrain(
    int polePairs, double gearRatio, @Nullable Double exposureS, List<Double> levelLimitsDeg) {
  public static final List<Double> PAPER_LEVEL_LIMITS_DEG = List.of(6.0, 7.0, 8.0, 9.0);

  /** Blur is graded to a hundredth of a degree, so that a speed on a limit does not flicker. */
  private static final double LIMIT_TOLERANCE_DEG = 0.005;

  public Drivetrain {
    BadInputException.requireInRange("pole pairs", polePairs, 1, 1000);
    BadInputException.requireInRange("the gear ratio", gearRatio, 0.01, 1000);
    if (exposureS != null) {
      BadInputException.requireInRange("the exposure in seconds", exposureS, 1e-6, 1);
    }
    levelLimitsDeg = List.copyOf(levelLimitsDeg);
    if (levelLimitsDeg.size() != 4
        || levelLimitsDeg.get(0) <= 0
        || !levelLimitsDeg.equals(levelLimitsDeg.stream().sorted().distinct().toList())) {
      throw new BadInputException(
          "the level limits must be four rising angles, not " + levelLimitsDeg);
    }
  }

  /** Electrical cycles in one turn of the rotor. */
  public double cyclesPerTurn() {
    return polePairs * gearRatio;
  }

  public RotorSpeed speedAt(Tone tone) {
    double turnsPerS = tone.frequencyHz() / cyclesPerTurn();
    if (exposureS == null) {
      return new RotorSpeed(tone.frequencyHz(), 60 * turnsPerS, null, null, tone.quality());
    }
    double blurDeg = 360 * turnsPerS * exposureS;
    int level =
        1
            + (int)
                levelLimitsDeg.stream()
                    .filter(limit -> blurDeg > limit + LIMIT_TOLERANCE_DEG)
                    .count();
    return new RotorSpeed(tone.frequencyHz(), 60 * turnsPerS, blurDeg, level, tone.quality());
  }
}
