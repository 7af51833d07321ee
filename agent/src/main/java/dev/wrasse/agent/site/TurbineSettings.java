package dev.wrasse.agent.site;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.fouling.FlagRules;
import dev.wrasse.core.fouling.RotorView;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.stator.Drivetrain;
import dev.wrasse.drivers.i2c.LinuxI2c;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.modbus.RegisterPoller;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code [turbine]} table. */
public record TurbineSettings(
    double windowS,
    @Nullable Integer blades,
    @Nullable Spot axis,
    @Nullable Double tipRadius,
    @Nullable Integer polePairs,
    double gearRatio,
    @Nullable Double exposureS,
    List<Double> levelLimitsDeg,
    double imbalancePercent,
    double entropyTau,
    int entropyPasses,
    FlagRules flag,
    StatorInput stator,
    Azimuth azimuth,
    Modbus modbus,
    ContactOutput contacts,
    Mqtt mqtt) {
  public TurbineSettings {
    BadInputException.requireInRange("window_s", windowS, 1, 3600);
    BadInputException.requireInRange("imbalance_percent", imbalancePercent, 0.01, 100);
    BadInputException.requireInRange("entropy_tau", entropyTau, 0, 1);
    BadInputException.requireInRange("entropy_passes", entropyPasses, 0, 20);
    // A guess at either would give a wrong speed or mix the blades up, with no sign of it.
    if (blades == null || (polePairs == null && stator.sources() > 0)) {
      throw new BadInputException((blades == null ? "blades" : "pole_pairs") + " must be set");
    }
    // Built now so that a wrong value is reported as the file is read.
    var unusedView = new RotorView(blades, axis, tipRadius);
    var unusedDrivetrain =
        new Drivetrain(
            Objects.requireNonNullElse(polePairs, 1), gearRatio, exposureS, levelLimitsDeg);
  }

  public RotorView view() {
    return new RotorView(requireNonNull(blades), axis, tipRadius);
  }

  public Drivetrain drivetrain() {
    return new Drivetrain(
        Objects.requireNonNullElse(polePairs, 1), gearRatio, exposureS, levelLimitsDeg);
  }

  /** A register on another device. */
  public record Register(
      @Nullable String host,
      @Nullable Integer port,
      @Nullable Integer unit,
      @Nullable Integer address,
      @Nullable Boolean inputRegister,
      RegisterPoller.@Nullable Type type,
      @Nullable Double scale) {
    public Register {
      if (host == null || address == null || type == null || scale == null) {
        throw new BadInputException("it needs host, address, type and scale");
      }
    }

    public RegisterPoller.Source source() {
      return new RegisterPoller.Source(
          requireNonNull(host),
          Objects.requireNonNullElse(port, 502),
          Objects.requireNonNullElse(unit, 1),
          requireNonNull(address),
          Objects.requireNonNullElse(inputRegister, false),
          requireNonNull(type),
          requireNonNull(scale));
    }
  }

  /** The {@code [turbine.stator]} table. */
  public record StatorInput(
      @Nullable String sampler,
      @Nullable String meter,
      @Nullable String file,
      @Nullable Double rateHz,
      @Nullable LinuxI2c ads1115,
      @Nullable Register register,
      int ads1115Phases,
      double minRms) {
    public StatorInput {
      BadInputException.requireInRange(
          "the number of sources",
          (double)
              Stream.of(sampler, meter, file, ads1115, register).filter(Objects::nonNull).count(),
          0,
          1);
      BadInputException.requireInRange(
          "rate_hz", Objects.requireNonNullElse(rateHz, 1000.0), 20, 100_000);
      BadInputException.requireInRange("ads1115_phases", ads1115Phases, 1, 3);
      Stream.of(sampler, meter).filter(Objects::nonNull).forEach(Endpoint::parse);
    }

    public long sources() {
      return Stream.of(sampler, meter, file, ads1115, register).filter(Objects::nonNull).count();
    }
  }

  /** The {@code [turbine.azimuth]} table. */
  public record Azimuth(@Nullable Register register, double zeroDeg, boolean clockwise) {}

  /** The {@code [turbine.modbus]} table. */
  public record Modbus(boolean enabled, String host, int port, List<String> writers) {
    public Modbus {
      BadInputException.requireInRange("the port", port, 1, 65_535);
      for (String writer : writers) {
        // A name would let whoever answers DNS decide who may write.
        if (!writer.matches(
            "((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.|$)){4}|[\\p{XDigit}:]*:[\\p{XDigit}:]*")) {
          throw new BadInputException("the writer '" + writer + "' must be an IP address");
        }
      }
    }
  }

  /** The {@code [turbine.contacts]} table. */
  public record ContactOutput(@Nullable LinuxI2c pcf8574) {}

  /** The {@code [turbine.mqtt]} table. */
  public record Mqtt(
      @Nullable URI url,
      @Nullable String topic,
      @Nullable String caFile,
      @Nullable String username,
      @Nullable String passwordFile,
      int queueEvents) {
    public Mqtt {
      BadInputException.requireInRange("queue_events", queueEvents, 1, 1_000_000);
      if (url != null && topic == null) {
        throw new BadInputException("url needs a topic");
      }
    }
  }
}
