package dev.wrasse.core.vehicle;

/** The ArduSub modes that the agent tells apart. */
public enum FlightMode {
  ALT_HOLD,
  GUIDED,
  POSHOLD,
  OTHER
}
