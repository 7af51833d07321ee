package dev.wrasse.core.fouling;

/**
 * The maintenance flag, with hysteresis and dwell.
 *
 * @param acknowledged someone knows of it; it stays raised
 * @param byController raised by the controller, so that only a cleaning clears it
 * @param dwellS assessed time that has so far argued for the other state
 */
public record Flag(State state, boolean acknowledged, boolean byController, double dwellS) {
  /** Nothing is known yet, as at a new site or after a cleaning. */
  public static final Flag UNDECIDED = new Flag(State.UNKNOWN, false, false, 0);

  /** What the controller is told. */
  public enum State {
    UNKNOWN,
    CLEAR,
    RAISED
  }

  Flag after(Verdict verdict, double windowS, FlagRules rules) {
    if (!(verdict instanceof Assessment assessment)) {
      // A parked rotor can't show that its "growth" is on the lens, so that evidence is now void.
      return verdict.equals(new Verdict.Unknown(Doubt.LENS_FOULED)) ? dwelt(0) : this;
    }
    double worst = assessment.worstPercent();
    boolean raised = state == State.RAISED;
    boolean argues =
        raised
            ? !byController && assessment.sawEveryBlade() && worst <= rules.clearPercent()
            : worst >= rules.raisePercent();
    if (argues && dwellS + windowS >= rules.dwellS()) {
      return new Flag(raised ? State.CLEAR : State.RAISED, false, false, 0);
    } else if (argues) {
      return dwelt(dwellS + windowS);
    }
    // One stray low reading should not undo hours of evidence, but a run of them does so quickly.
    return new Flag(
        raised ? State.RAISED : State.CLEAR,
        acknowledged,
        byController,
        Math.max(0, dwellS - 3 * windowS));
  }

  private Flag dwelt(double seconds) {
    return new Flag(state, acknowledged, byController, seconds);
  }

  Flag raisedByController() {
    return new Flag(State.RAISED, acknowledged && byController, true, 0);
  }

  Flag acknowledge() {
    return new Flag(state, state == State.RAISED, byController, dwellS);
  }
}
