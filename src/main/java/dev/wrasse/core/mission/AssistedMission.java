package dev.wrasse.core.mission;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.core.viewpoints.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * Cues the pilot round the arc and captures each view. It sends no setpoint, mode or tilt, and
 * needs no position: the compass and the target's place in the picture say where on the arc the
 * vehicle is.
 */
final class AssistedMission implements Mission {
  private static final double AZIMUTH_TOLERANCE_DEG = 4;
  private static final double RANGE_TOLERANCE = 0.2;
  private static final double CENTRED_RAD = Math.toRadians(15);
  private static final double STEADY_RADPS = Math.toRadians(6);
  private static final double STEADY_S = 1;
  private static final double FRESH_S = 1;
  private static final double CAPTURE_TIMEOUT_S = 3;
  private static final double ALLOWED_S_PER_VIEW = 180;

  private final MissionPlan plan;
  private final List<View> views = new ArrayList<>();
  private final Metronome cues = new Metronome(2);
  private @Nullable Hazards hazards;
  private Stamped<Vector3D> sightLine = Stamped.never(Vector3D.PLUS_I);
  private Stamped<Double> sonarRangeM = Stamped.never(0.0);
  private double legStartS;
  private double unsteadyS;
  private double captureAskedS = Double.NaN;
  private Vector3D positionM;
  private Progress progress = new Progress(Progress.Outcome.RUNNING, null, "starting", List.of());

  AssistedMission(MissionPlan plan) {
    this.plan = plan;
    positionM = plan.legs().get(0).pathM().get(0);
  }

  @Override
  public List<Command> step(Inputs in) {
    if (!progress.running()) {
      return List.of();
    }
    if (hazards == null) {
      hazards = new Hazards(plan.setup(), in.nowS());
      legStartS = in.nowS();
      unsteadyS = in.nowS();
    }
    List<Command> commands = new ArrayList<>();
    locate(in);
    in.observed(Observation.Captured.class)
        .forEach(captured -> keep(captured, in.nowS(), commands));
    Optional<Reason> trouble = hazards.toAnyMission(in).or(() -> lateness(in.nowS()));
    if (views.size() == plan.legs().size() || trouble.isPresent()) {
      Reason reason = views.size() == plan.legs().size() ? null : trouble.orElseThrow();
      progress = Progress.ended(reason, reason == null ? "all views taken" : reason.words(), views);
      commands.add(new Command.Announce("mission over: " + progress.detail(), reason != null));
    } else {
      cueOrCapture(in, commands);
    }
    return commands;
  }

  private Optional<Reason> lateness(double nowS) {
    if (nowS - captureAskedS > CAPTURE_TIMEOUT_S) {
      return Optional.of(Reason.CAMERA_LOST);
    }
    return nowS - legStartS > ALLOWED_S_PER_VIEW ? Optional.of(Reason.TIMED_OUT) : Optional.empty();
  }

  /**
   * Walks back from the target along the line of sight. Untracked, the pilot is trusted to centre
   * it.
   */
  private void locate(Inputs in) {
    in.observed(Observation.Sighting.class)
        .forEach(sighting -> sightLine = new Stamped<>(in.nowS(), sighting.direction()));
    in.observed(Observation.Echo.class).stream()
        .filter(echo -> !echo.scanned())
        .forEach(echo -> sonarRangeM = new Stamped<>(in.nowS(), echo.rangeM()));
    Pose vehicle = in.vehicle().pose(in.nowS()).at(Vector3D.ZERO);
    Mounting mounting = plan.setup().mounting();
    Pose camera = mounting.camera(vehicle, in.vehicle().cameraTiltRad());
    Vector3D sight =
        sightLine.ageS(in.nowS()) < FRESH_S
            ? sightLine.value()
            : camera.attitude().applyTo(Vector3D.PLUS_I);
    double rangeM = plan.arc().radiusM() - mounting.cameraAheadM();
    if (sonarRangeM.ageS(in.nowS()) < FRESH_S) {
      Vector3D echoM =
          vehicle
              .attitude()
              .applyTo(new Vector3D(mounting.sonarAheadM() + sonarRangeM.value(), 0, 0));
      rangeM =
          Math.min(
              Marking.MAX_RANGE_M, plan.face().through(echoM).rangeM(camera.positionM(), sight));
    }
    positionM = plan.face().originM().subtract(rangeM, sight).subtract(camera.positionM());
  }

  private void cueOrCapture(Inputs in, List<Command> commands) {
    Optional<String> correction = correction(in);
    if (correction.isPresent()
        || Math.abs(in.vehicle().heading().value().yawRateRadps()) > STEADY_RADPS) {
      unsteadyS = in.nowS();
    }
    String cue =
        "view "
            + (views.size() + 1)
            + "/"
            + plan.legs().size()
            + ": "
            + correction.orElse("hold still");
    progress = new Progress(Progress.Outcome.RUNNING, null, cue, views);
    if (cues.due(in.nowS())) {
      commands.add(new Command.Announce(cue, false));
    }
    if (in.nowS() - unsteadyS >= STEADY_S && Double.isNaN(captureAskedS)) {
      captureAskedS = in.nowS();
      commands.add(new Command.Capture(views.size()));
    }
  }

  /** The one thing that the pilot should do next. */
  private Optional<String> correction(Inputs in) {
    double offCentreRad =
        Angles.wrapRad(plan.yawToTargetRad(positionM) - in.vehicle().heading().value().yawRad());
    double tooFarM = positionM.distance(plan.face().originM()) - plan.arc().radiusM();
    double toGoDeg = plan.legs().get(views.size()).azimuthDeg() - plan.face().azimuthDeg(positionM);
    if (Math.abs(offCentreRad) > CENTRED_RAD) {
      return Optional.of(offCentreRad > 0 ? "turn right to the crack" : "turn left to the crack");
    } else if (Math.abs(tooFarM) > RANGE_TOLERANCE * plan.arc().radiusM()) {
      return Optional.of(
          String.format(
              Locale.ROOT, "%s %.1f m", tooFarM > 0 ? "forward" : "back", Math.abs(tooFarM)));
    } else if (Math.abs(toGoDeg) > AZIMUTH_TOLERANCE_DEG) {
      return Optional.of(
          String.format(
              Locale.ROOT,
              "circle %s %.0f deg",
              toGoDeg > 0 ? "left" : "right",
              Math.abs(toGoDeg)));
    }
    return Optional.empty();
  }

  private void keep(Observation.Captured captured, double nowS, List<Command> commands) {
    if (captured.view() != views.size() || Double.isNaN(captureAskedS)) {
      return;
    }
    Leg leg = plan.legs().get(views.size());
    boolean measured = sightLine.ageS(nowS) < FRESH_S && sonarRangeM.ageS(nowS) < FRESH_S;
    views.add(
        new View(
            views.size(),
            plan.face().azimuthDeg(positionM),
            plan.setup().mounting().camera(corrected(captured.vehicle()), captured.cameraTiltRad()),
            measured ? positionM.distance(leg.viewpointM()) : null,
            true));
    captureAskedS = Double.NaN;
    legStartS = nowS;
    unsteadyS = nowS;
    commands.add(
        new Command.Announce(
            "view " + views.size() + " of " + plan.legs().size() + " taken", false));
  }

  @Override
  public Progress progress() {
    return progress;
  }

  @Override
  public Pose corrected(Pose estimate) {
    return estimate.at(positionM);
  }
}
