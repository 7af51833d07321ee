package dev.wrasse.core.vehicle;

import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Something that a mission asks for. There is no way to ask for arming or disarming. */
public sealed interface Command {
  /** Hold this position and heading, at zero velocity: safe if it is the last thing ever sent. */
  record Hold(Vector3D positionM, double yawRad) implements Command {}

  record SetMode(FlightMode mode) implements Command {}

  /** Takes the camera's tilt from the pilot's buttons. Up is positive. */
  record TiltCamera(double tiltRad) implements Command {}

  /** Puts the tilt back, and gives it back to the pilot's buttons. */
  record ReleaseCamera(double tiltRad) implements Command {}

  /** Shows a line in the pilot's ground station. */
  record Announce(String text, boolean urgent) implements Command {}

  /** Takes a full-resolution still for a viewpoint, counted from 0. */
  record Capture(int view) implements Command {}
}
