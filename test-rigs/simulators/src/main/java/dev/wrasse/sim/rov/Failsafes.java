package dev.wrasse.sim.rov;

import dev.wrasse.core.Metronome;
import java.util.Set;

/** ArduSub's failsafes. A lost DVL is not among them. */
final class Failsafes {
  private static final double JOYSTICK_TIMEOUT_S = 3;
  private static final double TOPSIDE_TIMEOUT_S = 2.5;
  private static final double BATTERY_DELAY_S = 10;
  private static final double EKF_DELAY_S = 2;

  /** Whether the leak, battery and EKF failsafes are switched on. As shipped, they are not. */
  boolean allEnabled;

  double sticksS;
  double topsideS;

  private final Autopilot autopilot;
  private final Reports reports;
  private final Metronome leakWarnings = new Metronome(20);
  private double batteryFitS;
  private double compassFitS;
  private boolean linkLost;
  private boolean batteryLow;
  private boolean ekfBad;

  Failsafes(Autopilot autopilot, Reports reports) {
    this.autopilot = autopilot;
    this.reports = reports;
  }

  void check(Set<Fault> faults, double nowS) {
    boolean topsideLost = nowS - topsideS > TOPSIDE_TIMEOUT_S;
    boolean lost = topsideLost || nowS - sticksS > JOYSTICK_TIMEOUT_S;
    if (lost && !linkLost) {
      reports.text(
          topsideLost ? 4 : 2, topsideLost ? "MYGCS: 255, heartbeat lost" : "Lost manual control");
      autopilot.armed = false;
    }
    linkLost = lost;
    if (faults.contains(Fault.LEAK) && leakWarnings.due(nowS)) {
      reports.text(2, "Leak Detected");
      surfaceIf(allEnabled);
    }
    batteryFitS = faults.contains(Fault.LOW_BATTERY) ? batteryFitS : nowS;
    if (allEnabled && !batteryLow && nowS - batteryFitS > BATTERY_DELAY_S) {
      batteryLow = true;
      reports.text(4, "Battery 1 is low");
      surfaceIf(true);
    }
    compassFitS = faults.contains(Fault.COMPASS_ERROR) ? compassFitS : nowS;
    boolean bad = allEnabled && nowS - compassFitS > EKF_DELAY_S;
    if (bad && !ekfBad) {
      reports.text(4, "EKF bad");
      autopilot.armed = false;
    }
    ekfBad = bad;
  }

  // Refused without a position, even now.
  private void surfaceIf(boolean wanted) {
    if (wanted) {
      autopilot.enter(Mode.SURFACE);
    }
  }

  boolean active() {
    return linkLost || batteryLow || ekfBad;
  }

  boolean forbidsArming() {
    return batteryLow;
  }
}
