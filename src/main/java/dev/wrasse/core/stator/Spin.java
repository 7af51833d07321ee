package dev.wrasse.core.stator;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What the stator says of the rotor. The speed is null unless it is turning. */
public record Spin(State state, @Nullable RotorSpeed speed) {
  public static final Spin NO_SIGNAL = new Spin(State.NO_SIGNAL, null);
  private static final Spin STANDSTILL = new Spin(State.STANDSTILL, null);

  /** One second follows a ramp closely; the longer look is for a rotor that is barely turning. */
  private static final List<Double> WINDOWS_S = List.of(1.0, 4.0);

  /** A dead sensor is not a parked rotor. */
  public enum State {
    TURNING,
    STANDSTILL,
    NO_SIGNAL
  }

  /**
   * A waveform weaker than {@code minRms} is hum picked up by the wiring of a stopped generator.
   */
  public static Spin of(StatorSource source, Drivetrain drivetrain, double minRms) {
    OptionalDouble metered = source.frequencyHz();
    if (metered.isPresent()) {
      return metered.getAsDouble() > 0
          ? new Spin(State.TURNING, drivetrain.speedAt(new Tone(metered.getAsDouble(), 1)))
          : STANDSTILL;
    }
    for (double seconds : WINDOWS_S) {
      Optional<Waveform> waveform = source.waveform(seconds);
      if (waveform.isEmpty()) {
        return NO_SIGNAL;
      }
      if (waveform.get().rms() < minRms) {
        return STANDSTILL;
      }
      Optional<Tone> tone = FrequencyEstimator.estimate(waveform.get());
      if (tone.isPresent()) {
        return new Spin(State.TURNING, drivetrain.speedAt(tone.get()));
      }
    }
    return STANDSTILL;
  }
}
