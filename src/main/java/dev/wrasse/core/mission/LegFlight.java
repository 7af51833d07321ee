package dev.wrasse.core.mission;

import dev.wrasse.core.viewpoints.Leg;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Flies one leg by drawing a position target along it, and then waits for the vehicle to settle.
 */
final class LegFlight {
  private static final double SPEED_MPS = 0.15;
  private static final double MAX_LEAD_M = 0.3;

  /** ArduSub overshoots a target that stops dead, so the target slows over the last stretch. */
  private static final double EASING_M = 0.15;

  private static final double STALL_S = 12;
  private static final double STEADY_S = 1;
  private static final double STEADY_MPS = 0.05;
  private static final double PATIENCE_S = 25;
  private static final double LOOKAHEAD_M = 1;

  private final Leg leg;
  private final double lengthM;
  private double flownM;
  private double stalledS;
  private double waitedS;
  private double steadyS;

  LegFlight(Leg leg) {
    this.leg = leg;
    lengthM = leg.lengthM();
  }

  static double nominalDurationS(Leg leg) {
    return leg.lengthM() / SPEED_MPS + PATIENCE_S;
  }

  /** Moves the target on, unless the vehicle has fallen too far behind it. */
  void advance(Vector3D positionM, double speedMps, boolean aimed, double elapsedS) {
    if (flownM >= lengthM) {
      waitedS += elapsedS;
      boolean steady =
          positionM.distance(leg.viewpointM()) <= View.TOLERANCE_M
              && speedMps < STEADY_MPS
              && aimed;
      steadyS = steady ? steadyS + elapsedS : 0;
      return;
    }
    double nextM = flownM + elapsedS * SPEED_MPS * Math.min(1, 0.3 + (lengthM - flownM) / EASING_M);
    if (leg.pointAt(nextM).distance(positionM) <= MAX_LEAD_M) {
      flownM = nextM;
      // A snagged vehicle still creeps, so a little progress forgives only a little stalling.
      stalledS = Math.max(0, stalledS - elapsedS);
    } else {
      stalledS += elapsedS;
    }
  }

  Vector3D targetM() {
    return leg.pointAt(flownM);
  }

  /** The distance from a point to the stretch about to be flown; infinite once the leg is flown. */
  double distanceAheadM(Vector3D pointM) {
    double nearestM = Double.POSITIVE_INFINITY;
    for (double atM = flownM; atM < Math.min(lengthM, flownM + LOOKAHEAD_M); atM += 0.1) {
      nearestM = Math.min(nearestM, leg.pointAt(atM).distance(pointM));
    }
    return nearestM;
  }

  boolean stalled() {
    return stalledS > STALL_S;
  }

  boolean settled() {
    return steadyS >= STEADY_S;
  }

  boolean outOfPatience() {
    return waitedS >= PATIENCE_S;
  }
}
