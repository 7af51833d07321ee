package dev.wrasse.core.stator;

import java.util.Optional;
import java.util.OptionalDouble;

/** Where the generator's signal comes from. A source offers a waveform or a frequency, not both. */
public interface StatorSource {
  /** Up to the last so many seconds; empty if samples have stopped coming. */
  default Optional<Waveform> waveform(double seconds) {
    return Optional.empty();
  }

  /** Takes each sample as it comes, with its time by the sampler's own clock. It must not wait. */
  interface Listener {
    void sample(double timeS, double[] phases);
  }

  /** Replaces the listener. A source that has no live samples never calls it. */
  default void listen(Listener listener) {}

  /** A meter's latest reading; empty if it has gone quiet. */
  default OptionalDouble frequencyHz() {
    return OptionalDouble.empty();
  }
}
