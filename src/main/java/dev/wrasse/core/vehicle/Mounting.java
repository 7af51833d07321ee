package dev.wrasse.core.vehicle;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Pose;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** How far ahead of the vehicle's centre its camera and forward sonar sit. */
public record Mounting(double cameraAheadM, double sonarAheadM) {
  public static final Mounting BLUEROV2 = new Mounting(0.2, 0.2);

  public Mounting {
    BadInputException.requireInRange("the camera's offset in metres", cameraAheadM, -0.4, 0.4);
    BadInputException.requireInRange("the sonar's offset in metres", sonarAheadM, -0.4, 0.4);
  }

  public Pose camera(Pose vehicle, double tiltRad) {
    return vehicle.carry(new Pose(new Vector3D(cameraAheadM, 0, 0), 0, tiltRad, 0));
  }
}
