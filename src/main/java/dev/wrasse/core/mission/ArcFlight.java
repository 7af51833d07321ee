package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.viewpoints.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * The part of a guided mission that goes as planned: legs, aiming, and a capture after each leg.
 */
final class ArcFlight {
  /** A DVL's latency turns a fast yaw into position error. */
  private static final double TURN_RADPS = Math.toRadians(15);

  private static final double AIMED_RAD = Math.toRadians(5);
  private static final double STEADY_RADPS = Math.toRadians(5);
  private static final double CAPTURE_TIMEOUT_S = 3;
  private static final double SPARE_TIME_S = 60;

  /** After a stall of the control thread, the target moves on no further than in this time. */
  private static final double MAX_STEP_S = 0.2;

  private final MissionPlan plan;
  private final DriftCorrection drift;
  private final Lookout lookout;
  private final List<View> views = new ArrayList<>();
  private final double allowedS;
  private LegFlight leg;
  private double startS = Double.NaN;
  private double lastStepS;
  private double yawRad;
  private double captureAskedS = Double.NaN;
  private boolean captureSettled;
  private String pause = "";

  ArcFlight(MissionPlan plan) {
    this.plan = plan;
    drift = new DriftCorrection(plan.face());
    lookout = new Lookout(plan);
    leg = new LegFlight(plan.legs().get(0));
    allowedS =
        SPARE_TIME_S + 1.5 * plan.legs().stream().mapToDouble(LegFlight::nominalDurationS).sum();
  }

  /** Returns a reason to hand back, if the route gives one. */
  Optional<Reason> step(Inputs in, List<Command> commands) {
    if (Double.isNaN(startS)) {
      startS = in.nowS();
      lastStepS = startS;
      yawRad = in.vehicle().heading().value().yawRad();
    }
    double elapsedS = Math.min(MAX_STEP_S, in.nowS() - lastStepS);
    lastStepS = in.nowS();
    boolean dvlStale = in.dvlAgeS() >= Hazards.DVL_STALE_S;
    if (!dvlStale) {
      drift.update(in, elapsedS);
    }
    Optional<Reason> trouble = lookout.check(in, drift, leg);
    notePause(
        dvlStale ? "DVL silent" : lookout.blocked(in.nowS()) ? "obstacle ahead" : "", commands);
    in.observed(Observation.Captured.class).forEach(captured -> keep(captured, commands));
    if (trouble.isPresent() || finished()) {
      return trouble;
    }
    if (pause.isEmpty()) {
      advance(in, elapsedS, commands);
    }
    if (leg.stalled()) {
      return Optional.of(Reason.NO_PROGRESS);
    } else if (in.nowS() - captureAskedS > CAPTURE_TIMEOUT_S) {
      return Optional.of(Reason.CAMERA_LOST);
    }
    return in.nowS() - startS > allowedS ? Optional.of(Reason.TIMED_OUT) : Optional.empty();
  }

  private void notePause(String cause, List<Command> commands) {
    if (!cause.isEmpty() && !cause.equals(pause)) {
      commands.add(new Command.Announce(cause + ", holding", true));
    }
    pause = cause;
  }

  private void advance(Inputs in, double elapsedS, List<Command> commands) {
    Pose vehicle = corrected(in.vehicle().pose(in.nowS()));
    Pose camera = plan.setup().mounting().camera(vehicle, in.vehicle().cameraTiltRad());
    boolean aimed =
        Vector3D.angle(
                    camera.attitude().applyTo(Vector3D.PLUS_I),
                    plan.face().originM().subtract(camera.positionM()))
                < aimToleranceRad()
            && Math.abs(in.vehicle().heading().value().yawRateRadps()) < STEADY_RADPS;
    leg.advance(
        vehicle.positionM(),
        in.vehicle().motion().value().velocityMps().getNorm(),
        aimed,
        elapsedS);
    double turnRad = Angles.wrapRad(plan.yawToTargetRad(leg.targetM()) - yawRad);
    yawRad =
        Angles.wrapRad(
            yawRad + Math.copySign(Math.min(Math.abs(turnRad), TURN_RADPS * elapsedS), turnRad));
    if (Double.isNaN(captureAskedS) && (leg.settled() || leg.outOfPatience())) {
      captureAskedS = in.nowS();
      captureSettled = leg.settled();
      commands.add(new Command.Capture(views.size()));
    }
  }

  /**
   * At the end of its travel the mount can't quite centre the target, and that is not held against
   * it.
   */
  private double aimToleranceRad() {
    return AIMED_RAD + Math.abs(plan.idealTiltRad() - plan.tiltRad());
  }

  private void keep(Observation.Captured captured, List<Command> commands) {
    if (captured.view() != views.size() || Double.isNaN(captureAskedS)) {
      return;
    }
    captureAskedS = Double.NaN;
    Leg flown = plan.legs().get(views.size());
    Pose vehicle = corrected(captured.vehicle());
    View view =
        new View(
            views.size(),
            flown.azimuthDeg(),
            plan.setup().mounting().camera(vehicle, captured.cameraTiltRad()),
            vehicle.positionM().distance(flown.viewpointM()),
            captureSettled);
    // The vehicle can slip out of tolerance between the request and the exposure.
    if (view.withinTolerance() || leg.outOfPatience()) {
      views.add(view);
      commands.add(
          new Command.Announce(
              "view " + views.size() + " of " + plan.legs().size() + " taken", false));
      leg = finished() ? leg : new LegFlight(plan.legs().get(views.size()));
    }
  }

  Command.Hold setpoint() {
    return new Command.Hold(drift.setpointM(leg.targetM()), yawRad);
  }

  Pose corrected(Pose estimate) {
    return estimate.at(drift.truePositionM(estimate.positionM()));
  }

  boolean finished() {
    return views.size() == plan.legs().size();
  }

  List<View> views() {
    return views;
  }

  String phase() {
    return pause.isEmpty()
        ? "flying to view "
            + Math.min(views.size() + 1, plan.legs().size())
            + " of "
            + plan.legs().size()
        : pause + ", holding";
  }
}
