package dev.wrasse.sim.rov;

/** Things that go wrong on a dive. Each lasts until it is cleared. */
public enum Fault {
  /** The DVL loses bottom lock. */
  DVL_LOST,
  /** The ground station runs, but its joystick is unplugged. */
  JOYSTICK_LOST,
  /** Nothing comes down the tether. */
  TOPSIDE_LOST,
  /** The agent's own link to the autopilot is dead, both ways. */
  LINK_LOST,
  LEAK,
  LOW_BATTERY,
  /** The estimate moves half a metre at once. */
  ESTIMATOR_JUMP,
  /** The heading estimate turns by 15 degrees, as it does when it is realigned or disturbed. */
  COMPASS_ERROR,
  SNAGGED_TETHER
}
