package dev.wrasse.core.mission;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.core.viewpoints.Limits;

/** The site's standing facts about its vehicle. */
public record VehicleSetup(Limits limits, Mounting mounting, double minBatteryV) {
  public static final VehicleSetup DEFAULT =
      new VehicleSetup(Limits.DEFAULT, Mounting.BLUEROV2, 13);

  public VehicleSetup {
    BadInputException.requireInRange("the least battery voltage", minBatteryV, 0, 60);
  }
}
