package dev.wrasse.core.mission;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a mission stands.
 *
 * @param reason why it is ending or has ended early
 * @param detail the current cue or phase, or the autopilot's own words
 */
public record Progress(Outcome outcome, @Nullable Reason reason, String detail, List<View> views) {
  /** How a mission ended. */
  public enum Outcome {
    RUNNING,
    /** Every view was taken within tolerance. */
    COMPLETED,
    /** Every view was taken, but not all within tolerance. */
    DEGRADED,
    /** It gave the vehicle back early, and kept the views taken until then. */
    HANDED_BACK,
    /** The agent died during it. */
    INTERRUPTED
  }

  public Progress {
    views = List.copyOf(views);
  }

  static Progress ended(@Nullable Reason reason, String detail, List<View> views) {
    Outcome whole =
        views.stream().allMatch(View::withinTolerance) ? Outcome.COMPLETED : Outcome.DEGRADED;
    return new Progress(reason == null ? whole : Outcome.HANDED_BACK, reason, detail, views);
  }

  public boolean running() {
    return outcome == Outcome.RUNNING;
  }
}
