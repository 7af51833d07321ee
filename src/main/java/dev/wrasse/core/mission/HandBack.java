package dev.wrasse.core.mission;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.core.vehicle.Telemetry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the vehicle back: stop, leave GUIDED, and make sure that it has. */
final class HandBack {
  /** Stopping in GUIDED takes half the distance that POSHOLD does. */
  private static final double STOPPING_S = 1;

  /** A request for GUIDED may still be on its way, so only a later heartbeat proves anything. */
  private static final double IN_FLIGHT_S = 0.7;

  private static final double GIVE_UP_S = 30;

  private static final Set<Reason> WITHOUT_STOPPING =
      Set.of(
          Reason.STICK_MOVED,
          Reason.DISARMED,
          Reason.LEAK,
          Reason.SHUTDOWN,
          Reason.ESTIMATOR_JUMPED);

  private final double startS;
  private final Command.Hold stop;
  private final double leaveS;
  private final Metronome requests = new Metronome(0.2);
  private boolean confirmed;
  private boolean over;

  HandBack(Inputs in, @Nullable Reason reason, Command.Hold stop) {
    this.stop = stop;
    startS = in.nowS();
    boolean stopFirst =
        reason != null && !WITHOUT_STOPPING.contains(reason) && Hazards.positionIsGood(in);
    leaveS = startS + (stopFirst ? STOPPING_S : 0);
  }

  List<Command> step(Inputs in) {
    Stamped<Telemetry.Status> status = in.vehicle().status();
    boolean guided = status.value().mode() == FlightMode.GUIDED;
    confirmed = !guided && status.timeS() > startS + IN_FLIGHT_S;
    over = confirmed || in.nowS() - startS > GIVE_UP_S;
    List<Command> commands = new ArrayList<>();
    // Any other mode is the pilot's choice or already ours, and is left alone.
    if (guided && !over) {
      commands.add(stop);
      boolean pilotIsFlying = in.vehicle().sticksMoved().timeS() > startS;
      if ((pilotIsFlying || in.nowS() >= leaveS) && requests.due(in.nowS())) {
        boolean posholdRefused = in.vehicle().modeRefusal().timeS() > startS;
        commands.add(
            new Command.SetMode(
                Hazards.positionIsGood(in) && !posholdRefused
                    ? FlightMode.POSHOLD
                    : FlightMode.ALT_HOLD));
      }
    }
    return commands;
  }

  boolean over() {
    return over;
  }

  boolean confirmed() {
    return confirmed;
  }
}
