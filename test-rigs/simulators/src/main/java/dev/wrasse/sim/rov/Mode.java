package dev.wrasse.sim.rov;

/** ArduSub's modes. Those that the agent has no use for all fly by the sticks. */
public enum Mode {
  STABILIZE(0, false),
  ACRO(1, false),
  ALT_HOLD(2, false),
  GUIDED(4, true),
  SURFACE(9, true),
  POSHOLD(16, true),
  MANUAL(19, false),
  SURFTRAK(21, false);

  final int number;
  final boolean needsPosition;

  Mode(int number, boolean needsPosition) {
    this.number = number;
    this.needsPosition = needsPosition;
  }
}
