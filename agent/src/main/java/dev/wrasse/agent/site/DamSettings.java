package dev.wrasse.agent.site;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.cracks.Grading;
import dev.wrasse.core.mission.JoystickButtons;
import dev.wrasse.core.mission.VehicleSetup;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.core.viewpoints.Limits;
import dev.wrasse.drivers.link.Endpoint;
import java.net.URI;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code [dam]} table. */
public record DamSettings(
    String mavlink,
    double minBatteryV,
    @Nullable Integer startButton,
    @Nullable Integer abortButton,
    MissionOrder mission,
    Limits limits,
    Mounting mounting,
    Grading grading,
    Sensors sensors) {
  public DamSettings {
    Endpoint.parse(mavlink);
    // Built now so that a wrong value is reported as the file is read.
    var unusedSetup = new VehicleSetup(limits, mounting, minBatteryV);
    var unusedButtons = new JoystickButtons(startButton, abortButton);
  }

  public VehicleSetup setup() {
    return new VehicleSetup(limits, mounting, minBatteryV);
  }

  /** The {@code [dam.sensors]} table. A sensor with no address is not fitted. */
  public record Sensors(
      double soundMps,
      @Nullable String ping1d,
      @Nullable String ping360,
      int ping360ForwardGrad,
      boolean ping360UpsideDown,
      @Nullable String dvl,
      @Nullable URI underwaterGps,
      @Nullable Double underwaterGpsHeadingDeg) {
    public Sensors {
      BadInputException.requireInRange("sound_mps", soundMps, 1400, 1600);
      Stream.of(ping1d, ping360, dvl).filter(Objects::nonNull).forEach(Endpoint::parse);
      if (underwaterGps != null && underwaterGpsHeadingDeg == null) {
        throw new BadInputException("underwater_gps needs underwater_gps_heading_deg");
      }
    }
  }
}
