package dev.wrasse.agent.turbine;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.Flag;
import dev.wrasse.core.fouling.FlagRules;
import dev.wrasse.core.stator.Imbalance;
import dev.wrasse.core.stator.Spin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every output reports, from one moment. Whatever is not known is null, never zero.
 *
 * @param flag as it stands on the outputs, so forced while {@code forced} is set
 * @param coveragePercent the worst blade's cover, which drives the flag
 * @param dataAgeS since the last assessment
 * @param unknownAlarm the cover has been unknown for too long
 * @param heartbeat rises once a second for as long as video is being judged
 */
public record TurbineStatus(
    Status status,
    @Nullable Doubt reason,
    Flag.State flag,
    boolean acknowledged,
    boolean raisedByController,
    @Nullable Double coveragePercent,
    FlagRules.@Nullable Grade grade,
    @Nullable Integer worstBlade,
    @Nullable Assessment assessment,
    Trends trendPointsPerDay,
    @Nullable Double dataAgeS,
    boolean unknownAlarm,
    Spin stator,
    @Nullable Imbalance imbalance,
    @Nullable Boolean imbalanced,
    @Nullable Forcing forced,
    long heartbeat) {

  /** Whether the figures can be acted on. */
  public enum Status {
    OK,
    UNKNOWN,
    UNCOMMISSIONED,
    FORCED
  }

  /** Since the last cleaning. */
  public record Trends(@Nullable Double rotor, List<@Nullable Double> blades) {}

  /** An output held at a value for a PLC check, with who asked and for how much longer. */
  public record Forcing(Output output, String label, double seconds) {
    private static final double MAX_S = 3600;

    /** What is forced. */
    public enum Output {
      RAISED,
      CLEAR,
      UNHEALTHY
    }

    public Forcing {
      BadInputException.requireInRange("seconds", seconds, 0, MAX_S);
      if (output == null || label == null || label.isBlank() || label.length() > 200) {
        throw new BadInputException("forcing needs an output, and a label of up to 200 characters");
      }
    }
  }

  /**
   * False while the flag's state means nothing. Short unknown spells, such as a night, are healthy.
   */
  boolean healthy() {
    return forced != null
        ? forced.output != Forcing.Output.UNHEALTHY
        : status != Status.UNCOMMISSIONED && !unknownAlarm;
  }
}
