package dev.wrasse.core.vehicle;

/** A vehicle as the control loop sees it. No method waits. */
public interface Vehicle {
  /** Does the link's own housekeeping, and returns the latest state. Called once a cycle. */
  Telemetry poll(double nowS);

  void execute(Command command, double nowS);
}
