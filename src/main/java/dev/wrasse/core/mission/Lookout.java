package dev.wrasse.core.mission;

import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.vehicle.Telemetry;
import dev.wrasse.core.viewpoints.ArcPlanner;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Keeps the vehicle off the face, out of keep-outs and away from whatever the sonars find in its
 * way.
 */
final class Lookout {
  /**
   * Clearance is judged where the vehicle will be after this long, which is about its stopping
   * time.
   */
  private static final double FORESIGHT_S = 0.8;

  /** An echo nearer the face than this is the face, or growth on it. */
  private static final double OFF_FACE_M = 0.3;

  /** An echo stays in mind until the scanning sonar has had time to look there again. */
  private static final double ECHO_MEMORY_S = 5.5;

  private static final double MAX_BLOCKED_S = 15;

  /** One near echo is a fish or a bubble; this many running are something solid. */
  private static final int NEAR_ECHOES = 3;

  private static final double HALF_BEAM_RAD = Math.toRadians(12.5);

  /** What the vehicle closes while those echoes come in and it stops. */
  private static final double BEAM_MARGIN_M = 0.12;

  private final MissionPlan plan;
  private final ArcPlanner space;
  private double obstacleS = Double.NEGATIVE_INFINITY;
  private double blockedSinceS;
  private int nearEchoes;

  Lookout(MissionPlan plan) {
    this.plan = plan;
    space = new ArcPlanner(plan.face(), plan.arc(), plan.setup().limits());
  }

  Optional<Reason> check(Inputs in, DriftCorrection drift, LegFlight leg) {
    double clearanceM = plan.setup().limits().clearanceM();
    Telemetry.Motion motion = in.vehicle().motion().value();
    if (!blocked(in.nowS())) {
      blockedSinceS = in.nowS();
    }
    for (Observation.Echo echo : in.observed(Observation.Echo.class)) {
      Vector3D pointM = drift.truePositionM(echo.pointM());
      if (plan.face().clearanceM(pointM) > OFF_FACE_M && leg.distanceAheadM(pointM) < clearanceM) {
        obstacleS = in.nowS();
      }
      if (!echo.scanned()) {
        nearEchoes =
            impliedClearanceM(echo, motion.positionM(), drift) < clearanceM + BEAM_MARGIN_M
                ? nearEchoes + 1
                : 0;
      }
    }
    Vector3D positionM = drift.truePositionM(motion.positionM());
    double leastM =
        Math.min(
            space.clearanceM(positionM),
            space.clearanceM(positionM.add(FORESIGHT_S, motion.velocityMps())));
    if (leastM < clearanceM || nearEchoes >= NEAR_ECHOES) {
      return Optional.of(Reason.TOO_CLOSE);
    }
    return in.nowS() - blockedSinceS > MAX_BLOCKED_S
        ? Optional.of(Reason.OBSTACLE)
        : Optional.empty();
  }

  /**
   * A wall is heard first by the beam's nearer edge, and the sooner the more obliquely it lies. So
   * an echo well short of the target shows a face whose assumed angle is wrong, before it is hit.
   */
  private double impliedClearanceM(
      Observation.Echo echo, Vector3D estimateM, DriftCorrection drift) {
    double straightM = echo.pointM().distance(estimateM);
    Vector3D toTargetM = plan.face().originM().subtract(drift.truePositionM(echo.fromM()));
    if (plan.facingMeasured() || Vector3D.angle(toTargetM, echo.direction()) > HALF_BEAM_RAD) {
      return straightM;
    }
    double obliquityRad =
        Math.atan2(
            toTargetM.getNorm() - echo.rangeM() * Math.cos(HALF_BEAM_RAD),
            echo.rangeM() * Math.sin(HALF_BEAM_RAD));
    return Math.min(
        straightM,
        drift.truePositionM(estimateM).distance(plan.face().originM())
            * Math.cos(Math.max(0, obliquityRad)));
  }

  boolean blocked(double nowS) {
    return nowS - obstacleS < ECHO_MEMORY_S;
  }
}
