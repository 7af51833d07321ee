package dev.wrasse.agent.turbine;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.FlagRules;
import dev.wrasse.core.fouling.RotorView;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.core.stator.Spin;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The Modbus map that docs/turbine.md gives. Every value is one register, so word order never
 * matters.
 */
final class RegisterMap {
  static final int UNKNOWN = 65_535;

  private static final int VERSION = 1;
  private static final int NO = 1;
  private static final int YES = 2;

  /** Added to the trend, so that it can fall and still never read 0. */
  private static final double TREND_OFFSET_POINTS = 100;

  private RegisterMap() {}

  static int[] of(TurbineStatus now) {
    // Until an engineer has accepted the model, its figures are not for acting on.
    Assessment assessment =
        now.status() == TurbineStatus.Status.UNCOMMISSIONED ? null : now.assessment();
    RotorSpeed speed = now.stator().speed();
    Double stopped = now.stator().state() == Spin.State.STANDSTILL ? 0.0 : null;
    Double trend = now.trendPointsPerDay().rotor();
    IntStream head =
        IntStream.of(
            VERSION,
            (int) (1 + now.heartbeat() % (UNKNOWN - 1)),
            flagCode(now),
            statusCode(now.status()),
            reasonCode(now.reason()),
            yesNo(now.unknownAlarm()),
            scaled(assessment == null ? null : assessment.worstPercent(), 10),
            scaled(assessment == null ? null : assessment.rotor().percent(), 10),
            assessment == null ? UNKNOWN : gradeCode(requireNonNull(now.grade())),
            assessment == null ? UNKNOWN : assessment.worstBlade().orElse(UNKNOWN),
            scaled(now.dataAgeS(), 1),
            scaled(speed == null ? stopped : Double.valueOf(speed.frequencyHz()), 100),
            scaled(speed == null ? stopped : Double.valueOf(speed.rpm()), 10),
            speed == null ? UNKNOWN : Objects.requireNonNullElse(speed.level(), UNKNOWN),
            scaled(now.imbalance() == null ? null : now.imbalance().depthPercent(), 100),
            yesNo(now.imbalanced()),
            scaled(trend == null ? null : Math.max(0.01, trend + TREND_OFFSET_POINTS), 100),
            yesNo(now.healthy()));
    return IntStream.concat(
            head,
            IntStream.range(0, RotorView.MAX_BLADES)
                .map(blade -> scaled(assessment == null ? null : assessment.percentOf(blade), 10)))
        .toArray();
  }

  private static int scaled(@Nullable Double value, int countsPerUnit) {
    return value == null ? UNKNOWN : (int) Math.min(UNKNOWN - 1, Math.round(value * countsPerUnit));
  }

  private static int yesNo(@Nullable Boolean value) {
    return value == null ? UNKNOWN : value ? YES : NO;
  }

  private static int flagCode(TurbineStatus now) {
    return switch (now.flag()) {
      case UNKNOWN -> UNKNOWN;
      case CLEAR -> 1;
      case RAISED -> now.acknowledged() ? 3 : 2;
    };
  }

  private static int statusCode(TurbineStatus.Status status) {
    return switch (status) {
      case OK -> 1;
      case UNKNOWN -> 2;
      case UNCOMMISSIONED -> 3;
      case FORCED -> 4;
    };
  }

  private static int gradeCode(FlagRules.Grade grade) {
    return switch (grade) {
      case LIGHT -> 1;
      case MEDIUM -> 2;
      case HEAVY -> 3;
    };
  }

  private static int reasonCode(@Nullable Doubt doubt) {
    return doubt == null
        ? 1
        : switch (doubt) {
          case STARTING -> 2;
          case CAMERA_LOST -> 3;
          case CAMERA_FROZEN -> 4;
          case DARK -> 5;
          case MURKY -> 6;
          case NO_ROTOR -> 7;
          case PASSING_OBJECT -> 8;
          case LENS_FOULED -> 9;
          case BLADE_UNCLEAR -> 10;
        };
  }
}
