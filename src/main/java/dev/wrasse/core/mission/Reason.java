package dev.wrasse.core.mission;

/** Why a mission ended early. */
public enum Reason {
  ABORT_REQUESTED("abort requested"),
  SHUTDOWN("agent shutting down"),
  STICK_MOVED("stick moved"),
  MODE_CHANGED("mode changed"),
  GUIDED_REFUSED("GUIDED refused"),
  DISARMED("vehicle disarmed"),
  LEAK("LEAK"),
  LOW_BATTERY("battery low"),
  AUTOPILOT_FAILSAFE("autopilot failsafe"),
  DVL_LOST("DVL lost"),
  POSITION_LOST("position lost"),
  TELEMETRY_LOST("telemetry lost"),
  PILOT_LOST("joystick silent"),
  ESTIMATOR_JUMPED("position estimate jumped"),
  CAMERA_LOST("camera lost"),
  TOO_CLOSE("too close to the face"),
  OBSTACLE("obstacle on the path"),
  NO_PROGRESS("no progress, check tether"),
  TIMED_OUT("out of time"),
  INTERNAL_ERROR("agent fault");

  private final String words;

  Reason(String words) {
    this.words = words;
  }

  /** Short enough for a ground station's 50 characters. */
  public String words() {
    return words;
  }
}
