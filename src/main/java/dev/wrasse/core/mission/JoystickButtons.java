package dev.wrasse.core.mission;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.vehicle.Stamped;
import org.jspecify.annotations.Nullable;

/**
 * Reads start and abort from the pilot's buttons. Start must be held, so that a brush does nothing.
 */
public final class JoystickButtons {
  private static final double HOLD_S = 1;

  /** What the pilot asks for. */
  public enum Press {
    NONE,
    START,
    ABORT
  }

  private final int startMask;
  private final int abortMask;

  /** Infinite until the button has been seen up, so that one stuck down starts nothing. */
  private double startDownS = Double.POSITIVE_INFINITY;

  /** Buttons are numbered from 0, as ground stations show them; null is none. */
  public JoystickButtons(@Nullable Integer startButton, @Nullable Integer abortButton) {
    startMask = mask(startButton);
    abortMask = mask(abortButton);
    if ((startMask & abortMask) != 0) {
      throw new BadInputException("start and abort need different buttons");
    }
  }

  private static int mask(@Nullable Integer button) {
    if (button == null) {
      return 0;
    }
    BadInputException.requireInRange("a joystick button", button, 0, 31);
    return 1 << button;
  }

  public Press read(Stamped<Integer> buttons, double nowS) {
    if (buttons.ageS(nowS) > Hazards.STREAM_LOST_S) {
      startDownS = Double.POSITIVE_INFINITY;
      return Press.NONE;
    }
    if ((buttons.value() & abortMask) != 0) {
      startDownS = Double.POSITIVE_INFINITY;
      return Press.ABORT;
    }
    if ((buttons.value() & startMask) == 0) {
      startDownS = buttons.timeS();
    } else if (buttons.timeS() - startDownS >= HOLD_S) {
      startDownS = Double.POSITIVE_INFINITY;
      return Press.START;
    }
    return Press.NONE;
  }
}
