package dev.wrasse.sim.rov;

/** The ArduSub modes that are simulated. */
public enum Mode {
  STABILIZE(0, false),
  ALT_HOLD(2, false),
  GUIDED(4, true),
  SURFACE(9, true),
  POSHOLD(16, true),
  MANUAL(19, false);

  final int number;
  final boolean needsPosition;

  Mode(int number, boolean needsPosition) {
    this.number = number;
    this.needsPosition = needsPosition;
  }
}
