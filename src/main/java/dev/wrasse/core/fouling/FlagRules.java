package dev.wrasse.core.fouling;

import dev.wrasse.core.BadInputException;

/**
 * When the flag changes, by the worst blade's cover.
 *
 * @param dwellS how much assessed time must agree first
 * @param unknownAlarmS how long the cover may be unknown before that is an alarm itself
 */
public record FlagRules(
    double raisePercent,
    double clearPercent,
    double dwellS,
    double unknownAlarmS,
    double mediumPercent,
    double heavyPercent) {
  /** Of the worst blade. */
  public enum Grade {
    LIGHT,
    MEDIUM,
    HEAVY
  }

  public FlagRules {
    BadInputException.requireInRange("raise_percent", raisePercent, 1, 100);
    BadInputException.requireInRange(
        "clear_percent, which must be under raise_percent,", clearPercent, 0, raisePercent - 1);
    BadInputException.requireInRange("dwell_s", dwellS, 1, 30 * 86_400);
    BadInputException.requireInRange("unknown_alarm_s", unknownAlarmS, 1, 365 * 86_400);
    BadInputException.requireInRange("medium_percent", mediumPercent, 0, 100);
    BadInputException.requireInRange("heavy_percent", heavyPercent, mediumPercent, 100);
  }

  public Grade gradeOf(double percent) {
    return percent > heavyPercent
        ? Grade.HEAVY
        : percent > mediumPercent ? Grade.MEDIUM : Grade.LIGHT;
  }
}
