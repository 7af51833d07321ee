package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Angles;
import io.dronefleet.mavlink.common.SetPositionTargetLocalNed;
import java.util.Objects;
import java.util.Set;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** GUIDED mode's handling of SET_POSITION_TARGET_LOCAL_NED, quirks included. */
final class Guidance {
  private static final int POSITION = 0x007;
  private static final int VELOCITY = 0x038;
  private static final int ACCELERATION = 0x1C0;
  private static final int YAW = 0x400;
  private static final int YAW_RATE = 0x800;
  private static final double TIMEOUT_S = 3;
  private static final double MAX_TURN_RADPS = Math.toRadians(60);
  private static final double YAW_GAIN = 2.2;

  private enum Kind {
    POSITION_ONLY,
    VELOCITY_ONLY,
    POSITION_AND_VELOCITY
  }

  double legSpeedMps = 1;

  private double turnLimitRadps = MAX_TURN_RADPS;
  private Kind kind = Kind.POSITION_AND_VELOCITY;
  private Vector3D goalM = Vector3D.ZERO;
  private Vector3D goalMps = Vector3D.ZERO;
  private Vector3D curveStartM = Vector3D.ZERO;
  private double ageS;

  /** Outlives the mode, so re-entering GUIDED turns back to it. */
  private @Nullable Double yawRad;

  /** Never times out. */
  private @Nullable Double turnRadps;

  void enter(Estimator estimate, double presentYawRad) {
    kind = Kind.POSITION_AND_VELOCITY;
    goalM = estimate.positionM;
    goalMps = Vector3D.ZERO;
    yawRad = Objects.requireNonNullElse(yawRad, presentYawRad);
  }

  /** Silently drops whatever ArduSub drops. */
  void take(SetPositionTargetLocalNed target, Estimator estimate, double presentYawRad) {
    int ignored = target.typeMask().value();
    int frame = target.coordinateFrame().value();
    boolean hasPosition = (ignored & POSITION) == 0;
    boolean hasVelocity = (ignored & VELOCITY) == 0;
    if (!Set.of(1, 7, 8, 9, 12).contains(frame)
        || (ignored & ACCELERATION) == 0
        || !(hasPosition || hasVelocity)) {
      return;
    }
    double frameYawRad = frame >= 8 ? presentYawRad : 0;
    goalM =
        Hull.turned(new Vector3D(target.x(), target.y(), target.z()), frameYawRad)
            .add(frame == 1 ? Vector3D.ZERO : estimate.positionM);
    goalMps =
        hasVelocity
            ? Hull.turned(new Vector3D(target.vx(), target.vy(), target.vz()), frameYawRad)
            : Vector3D.ZERO;
    kind =
        !hasVelocity
            ? Kind.POSITION_ONLY
            : hasPosition ? Kind.POSITION_AND_VELOCITY : Kind.VELOCITY_ONLY;
    curveStartM = estimate.positionM;
    ageS = 0;
    if ((ignored & YAW) == 0) {
      yawRad = frame == 9 ? presentYawRad - target.yaw() : target.yaw();
      // With a heading, a positive rate limits the turn, and a negative one turns the wrong way.
      boolean hasRate = (ignored & YAW_RATE) == 0;
      turnLimitRadps =
          hasRate && target.yawRate() > 0
              ? Math.min(MAX_TURN_RADPS, target.yawRate())
              : MAX_TURN_RADPS;
      turnRadps = hasRate && target.yawRate() < 0 ? Double.valueOf(target.yawRate()) : null;
    } else if ((ignored & YAW_RATE) == 0) {
      turnRadps = (double) target.yawRate();
    }
  }

  Hull.Demand steer(Estimator estimate, PositionLoop loop, double presentYawRad, double stepS) {
    ageS += stepS;
    goalMps = ageS > TIMEOUT_S ? Vector3D.ZERO : goalMps;
    if (kind == Kind.POSITION_AND_VELOCITY) {
      // ArduSub advances the target twice over.
      goalM = goalM.add(2 * stepS, goalMps);
    }
    Vector3D accelerationMps2 =
        switch (kind) {
          case POSITION_ONLY -> loop.towards(alongCurve(), Vector3D.ZERO, estimate, stepS);
          case VELOCITY_ONLY -> loop.atVelocity(goalMps, estimate, stepS);
          case POSITION_AND_VELOCITY -> loop.towards(goalM, goalMps, estimate, stepS);
        };
    double turnToGoalRadps =
        YAW_GAIN
            * Angles.wrapRad(Objects.requireNonNullElse(yawRad, presentYawRad) - presentYawRad);
    return new Hull.Demand(
        accelerationMps2,
        Math.max(
            -turnLimitRadps,
            Math.min(turnLimitRadps, Objects.requireNonNullElse(turnRadps, turnToGoalRadps))));
  }

  /** An S-curve that every message restarts, so that a streamed position barely moves. */
  private Vector3D alongCurve() {
    double done = Math.min(1, ageS / (1.9 + goalM.distance(curveStartM) / legSpeedMps));
    return curveStartM.add(done * done * (3 - 2 * done), goalM.subtract(curveStartM));
  }
}
