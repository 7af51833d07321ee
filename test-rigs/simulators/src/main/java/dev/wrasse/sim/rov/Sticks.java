package dev.wrasse.sim.rov;

import io.dronefleet.mavlink.common.ManualControl;

/** A joystick: each axis from -1 to 1, and a bit for each button. */
public record Sticks(double forward, double right, double up, double turn, int buttons) {
  public static final Sticks CENTRED = new Sticks(0, 0, 0, 0, 0);

  static Sticks of(ManualControl message) {
    return new Sticks(
        live(message.x() / 1000.0),
        live(message.y() / 1000.0),
        live(message.z() / 500.0 - 1),
        live(message.r() / 1000.0),
        message.buttons());
  }

  private static double live(double axis) {
    return Math.abs(axis) < 0.05 ? 0 : axis;
  }

  /** At rest it reads a little off centre, as a real one does. */
  ManualControl toMessage() {
    return ManualControl.builder()
        .target(1)
        .x(axis(forward, 36))
        .y(axis(right, 7))
        .z(500 + axis(up, 22) / 2)
        .r(axis(turn, -40))
        .buttons(buttons)
        .build();
  }

  private static int axis(double value, int atRest) {
    return value == 0 ? atRest : (int) (1000 * Math.max(-1, Math.min(1, value)));
  }
}
