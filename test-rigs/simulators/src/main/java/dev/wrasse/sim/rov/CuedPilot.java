package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** A pilot who flies on the agent's cues, keeping the crack in the middle of the picture by eye. */
public final class CuedPilot {
  private static final Pattern CIRCLE = Pattern.compile("circle (left|right) (\\d+)");

  private final Dive dive;
  private final Face face;
  private final double radiusM;
  private double wantedAzimuthDeg;
  private int cuesRead;

  public CuedPilot(Dive dive, Face face, double radiusM) {
    this.dive = dive;
    this.face = face;
    this.radiusM = radiusM;
    wantedAzimuthDeg = face.azimuthDeg(dive.truth().vehicle().positionM());
  }

  /** Reads any new cue, and moves the sticks. */
  public void fly() {
    Pose vehicle = dive.truth().vehicle();
    double azimuthDeg = face.azimuthDeg(vehicle.positionM());
    List<String> cues = dive.announcements();
    for (; cuesRead < cues.size(); cuesRead++) {
      Matcher circle = CIRCLE.matcher(cues.get(cuesRead));
      if (circle.find()) {
        wantedAzimuthDeg =
            azimuthDeg
                + (circle.group(1).equals("left") ? 1 : -1) * Integer.parseInt(circle.group(2));
      }
    }
    Vector3D toCrackM = face.originM().subtract(vehicle.positionM());
    Vector3D mps = dive.bodyVelocityMps();
    double rightMps = Math.max(-0.2, Math.min(0.2, 0.02 * (azimuthDeg - wantedAzimuthDeg)));
    dive.moveSticks(
        new Sticks(
            1.5 * (toCrackM.getNorm() - radiusM) - 2 * mps.getX(),
            4 * (rightMps - mps.getY()),
            0,
            4 * Angles.wrapRad(toCrackM.getAlpha() - vehicle.yawRad()),
            0));
  }
}
