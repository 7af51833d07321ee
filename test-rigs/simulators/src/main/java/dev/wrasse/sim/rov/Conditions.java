package dev.wrasse.sim.rov;

import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * The water and the link that a dive meets.
 *
 * @param driftMps a velocity error that the DVL feeds to the estimator all the time
 * @param packetLoss the share of MAVLink messages lost, in each direction
 * @param firmware major * 100 + minor
 */
public record Conditions(
    Vector3D currentMps,
    Vector3D driftMps,
    double packetLoss,
    double latencyS,
    Aiding aiding,
    int firmware) {
  /** What gives the autopilot its horizontal position. */
  public enum Aiding {
    NONE,
    DVL,
    UNDERWATER_GPS
  }

  public static final Conditions CALM =
      new Conditions(Vector3D.ZERO, Vector3D.ZERO, 0, 0.01, Aiding.DVL, 405);

  /** A BlueROV2 as sold, with no DVL. */
  public static final Conditions STOCK =
      new Conditions(Vector3D.ZERO, Vector3D.ZERO, 0, 0.01, Aiding.NONE, 401);

  public Conditions withCurrent(Vector3D mps) {
    return new Conditions(mps, driftMps, packetLoss, latencyS, aiding, firmware);
  }

  public Conditions withDrift(Vector3D mps) {
    return new Conditions(currentMps, mps, packetLoss, latencyS, aiding, firmware);
  }

  public Conditions withLink(double loss, double delayS) {
    return new Conditions(currentMps, driftMps, loss, delayS, aiding, firmware);
  }
}
