package dev.wrasse.core.mission;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Stamped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Enters GUIDED, flies the arc, captures each viewpoint and hands back. It never resumes. */
final class GuidedMission implements Mission {
  private static final double ENGAGE_S = 3;

  /** The autopilot's reason is sent apart from its refusal, and may come just after. */
  private static final double REASON_WAIT_S = 0.3;

  private final MissionPlan plan;
  private final Metronome modeRequests = new Metronome(0.3);
  private final Metronome setpoints = new Metronome(0.1);
  private final ArcFlight flight;
  private @Nullable Start start;
  private @Nullable HandBack handBack;
  private @Nullable Reason reason;
  private boolean engaged;
  private Progress progress =
      new Progress(Progress.Outcome.RUNNING, null, "entering GUIDED", List.of());

  private record Start(double timeS, FlightMode mode, double cameraTiltRad, Hazards hazards) {}

  GuidedMission(MissionPlan plan) {
    this.plan = plan;
    flight = new ArcFlight(plan);
  }

  @Override
  public List<Command> step(Inputs in) {
    List<Command> commands = new ArrayList<>();
    if (start == null) {
      start =
          new Start(
              in.nowS(),
              in.vehicle().status().value().mode(),
              in.vehicle().cameraTiltRad(),
              new Hazards(plan.setup(), in.nowS()));
    }
    if (handBack == null) {
      fly(in, start, commands);
    }
    if (handBack != null && progress.running()) {
      commands.addAll(handBack.step(in));
      if (handBack.over()) {
        finish(handBack.confirmed(), commands);
      }
    }
    return commands;
  }

  private void fly(Inputs in, Start start, List<Command> commands) {
    Optional<Reason> trouble = start.hazards.toGuidedFlight(in).or(() -> modeTrouble(in, start));
    if (trouble.isEmpty()
        && !engaged
        && in.vehicle().status().value().mode() == FlightMode.GUIDED) {
      engaged = true;
      commands.add(new Command.TiltCamera(plan.tiltRad()));
      commands.add(
          new Command.Announce("flying " + plan.legs().size() + " views, any stick stops", false));
    }
    if (trouble.isEmpty() && engaged) {
      trouble = flight.step(in, commands);
      progress = new Progress(Progress.Outcome.RUNNING, null, flight.phase(), flight.views());
    }
    if (trouble.isPresent() || flight.finished()) {
      reason = trouble.orElse(null);
      beginHandBack(in, start, commands);
    } else if (!engaged) {
      if (in.vehicle().modeRefusal().timeS() < start.timeS && modeRequests.due(in.nowS())) {
        commands.add(new Command.SetMode(FlightMode.GUIDED));
      }
      // Sent at once, or GUIDED would first turn to whatever heading it last held.
      commands.add(holdHere(in));
    } else if (setpoints.due(in.nowS())) {
      commands.add(flight.setpoint());
    }
  }

  private Optional<Reason> modeTrouble(Inputs in, Start start) {
    FlightMode mode = in.vehicle().status().value().mode();
    if (mode == FlightMode.GUIDED) {
      return Optional.empty();
    }
    if (engaged || mode != start.mode) {
      return Optional.of(Reason.MODE_CHANGED);
    }
    Stamped<String> refusal = in.vehicle().modeRefusal();
    boolean refused = refusal.timeS() >= start.timeS && refusal.ageS(in.nowS()) > REASON_WAIT_S;
    return refused || in.nowS() - start.timeS > ENGAGE_S
        ? Optional.of(Reason.GUIDED_REFUSED)
        : Optional.empty();
  }

  private void beginHandBack(Inputs in, Start start, List<Command> commands) {
    // Without a fresh position, "here" is unknown and the last setpoint is the safest.
    boolean lost = engaged && in.vehicle().motion().ageS(in.nowS()) > Hazards.STREAM_LOST_S / 2;
    handBack = new HandBack(in, reason, lost || reason == null ? flight.setpoint() : holdHere(in));
    if (engaged) {
      commands.add(new Command.ReleaseCamera(start.cameraTiltRad));
    }
    String detail = reason == null ? "handing back" : reason.words();
    if (reason == Reason.GUIDED_REFUSED) {
      Stamped<String> refusal = in.vehicle().modeRefusal();
      detail = refusal.timeS() >= start.timeS ? refusal.value() : "the autopilot did not answer";
    }
    if (reason != null) {
      commands.add(new Command.Announce("handing back: " + reason.words(), true));
    }
    progress = new Progress(Progress.Outcome.RUNNING, reason, detail, flight.views());
  }

  private static Command.Hold holdHere(Inputs in) {
    return new Command.Hold(
        in.vehicle().motion().value().positionM(), in.vehicle().heading().value().yawRad());
  }

  private void finish(boolean confirmed, List<Command> commands) {
    String cause = reason == null ? "all views taken" : progress.detail();
    progress =
        Progress.ended(
            reason,
            confirmed
                ? cause
                : cause + "; the vehicle may still be in GUIDED, so press a mode button",
            flight.views());
    commands.add(
        new Command.Announce(
            confirmed
                ? progress.outcome() + ", you have control"
                : "STILL IN GUIDED, press a mode button",
            !confirmed));
  }

  @Override
  public Progress progress() {
    return progress;
  }

  @Override
  public Pose corrected(Pose estimate) {
    return flight.corrected(estimate);
  }
}
