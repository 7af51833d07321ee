package dev.wrasse.agent.turbine;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.stator.Drivetrain;
import dev.wrasse.core.stator.Imbalance;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.core.stator.Spin;
import dev.wrasse.core.stator.StatorSource;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.modbus.RegisterPoller;
import dev.wrasse.drivers.stator.Stator;
import dev.wrasse.drivers.stator.WaveformFile;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the rotor by its generator and encoder: speed, imbalance and azimuth. */
public final class ShaftWatch {
  private static final Duration SPEED_PERIOD = Duration.ofMillis(250);
  private static final Duration AZIMUTH_PERIOD = Duration.ofMillis(50);
  private static final double AZIMUTH_STALE_S = 0.5;
  private static final double IMBALANCE_TURNS = 24;

  private final TurbineSettings settings;
  private final StatorSource stator;
  private final @Nullable RegisterPoller encoder;
  private final Metronome imbalanceChecks = new Metronome(5);
  private volatile Spin spin = Spin.NO_SIGNAL;
  private volatile @Nullable Imbalance imbalance;
  private Stamped<Double> lastAzimuthDeg = Stamped.never(0.0);
  private double azimuthDegPerS = Double.NaN;

  public ShaftWatch(TurbineSettings settings, SiteFile file, Closer closer) {
    this.settings = settings;
    stator = closer.add(open(settings.stator(), file)).source();
    TurbineSettings.Register register = settings.azimuth().register();
    encoder =
        register == null
            ? null
            : closer.add(new RegisterPoller(register.source()).start("azimuth", AZIMUTH_PERIOD));
  }

  private static Stator open(TurbineSettings.StatorInput input, SiteFile file) {
    if (input.sampler() != null) {
      return Stator.sampler(Endpoint.parse(input.sampler()), input.rateHz());
    } else if (input.meter() != null) {
      return Stator.meter(Endpoint.parse(input.meter()));
    } else if (input.ads1115() != null) {
      return Stator.ads1115(input.ads1115(), input.ads1115Phases());
    } else if (input.register() != null) {
      return Stator.register(
          new RegisterPoller(input.register().source()).start("stator", SPEED_PERIOD));
    } else if (input.file() != null) {
      return Stator.recording(
          WaveformFile.read(file.resolve(input.file()), input.rateHz(), List.of()).waveform());
    }
    return Stator.none();
  }

  public Worker start() {
    return Worker.start(
        "shaft",
        worker -> {
          measure();
          worker.pause(SPEED_PERIOD);
        });
  }

  private void measure() {
    Drivetrain drivetrain = settings.drivetrain();
    spin = Spin.of(stator, drivetrain, settings.stator().minRms());
    RotorSpeed speed = spin.speed();
    if (speed == null) {
      imbalance = null;
    } else if (imbalanceChecks.due(MonotonicClock.nowS())) {
      imbalance =
          stator
              .waveform(IMBALANCE_TURNS * 60 / speed.rpm())
              .flatMap(
                  waveform ->
                      Imbalance.of(waveform, speed.frequencyHz(), drivetrain.cyclesPerTurn()))
              .orElse(null);
    }
  }

  StatorSource stator() {
    return stator;
  }

  public Spin spin() {
    return spin;
  }

  @Nullable Imbalance imbalance() {
    return imbalance;
  }

  /** Blade 1's angle in the picture at a recent time; null without an encoder. For one thread. */
  @Nullable Double azimuthRadAt(double timeS) {
    Stamped<Double> latest = encoder == null ? lastAzimuthDeg : encoder.latest();
    double gapS = latest.timeS() - lastAzimuthDeg.timeS();
    if (gapS > 0) {
      azimuthDegPerS =
          gapS < AZIMUTH_STALE_S
              ? Math.IEEEremainder(latest.value() - lastAzimuthDeg.value(), 360) / gapS
              : Double.NaN;
      lastAzimuthDeg = latest;
    }
    if (Math.abs(latest.ageS(timeS)) > AZIMUTH_STALE_S || Double.isNaN(azimuthDegPerS)) {
      return null;
    }
    double azimuthDeg = latest.value() + azimuthDegPerS * latest.ageS(timeS);
    return Math.toRadians(
        settings.azimuth().zeroDeg() + (settings.azimuth().clockwise() ? azimuthDeg : -azimuthDeg));
  }
}
