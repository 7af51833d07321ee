package dev.wrasse.drivers.stator;

import dev.wrasse.core.stator.StatorSource;
import dev.wrasse.core.stator.Waveform;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.i2c.I2cDevice;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.link.LineReceiver;
import dev.wrasse.drivers.link.Link;
import dev.wrasse.drivers.modbus.RegisterPoller;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A running stator driver. */
public record Stator(StatorSource source, Sensor driver) implements AutoCloseable {
  private static final Pattern SEPARATORS = Pattern.compile("[,;\\s]+");
  private static final Pattern METER_LINE =
      Pattern.compile("[^-+.\\d]*([-+.,\\d]+(?:[eE][-+]?\\d+)?) *(?i:hz)? *");
  private static final double METER_STALE_S = 3;

  public static Stator none() {
    return new Stator(new StatorSource() {}, () -> {});
  }

  /**
   * A sampler that prints a line for each sample, of one or three phases.
   *
   * @param rateHz its rate; if null, each line begins with the sampler's time in microseconds
   */
  public static Stator sampler(Endpoint endpoint, @Nullable Double rateHz) {
    SampleBuffer samples = new SampleBuffer();
    AtomicLong lines = new AtomicLong();
    AtomicInteger lastWidth = new AtomicInteger();
    Link link = new Link(endpoint);
    link.start(
        "stator",
        new LineReceiver(
            line -> {
              double[] values =
                  SEPARATORS.splitAsStream(line.strip()).mapToDouble(Cells::number).toArray();
              // A damaged line still took its turn, so the samples after it keep their times.
              long index = lines.getAndIncrement();
              int phases = values.length - (rateHz == null ? 1 : 0);
              if (lastWidth.getAndSet(values.length) == values.length
                  && phases >= 1
                  && phases <= 3
                  && Arrays.stream(values).allMatch(Double::isFinite)) {
                samples.add(
                    rateHz == null ? values[0] / 1e6 : index / rateHz,
                    Arrays.copyOfRange(values, values.length - phases, values.length));
              }
            }));
    return new Stator(samples, link::close);
  }

  /** A frequency meter that prints lines such as {@code 14.95} or {@code F=14,95 Hz}. */
  public static Stator meter(Endpoint endpoint) {
    AtomicReference<Stamped<Double>> latest = new AtomicReference<>(Stamped.never(0.0));
    Link link = new Link(endpoint);
    link.start(
        "stator",
        new LineReceiver(
            line -> {
              Matcher reading = METER_LINE.matcher(line);
              double hz = reading.matches() ? Cells.number(reading.group(1)) : Double.NaN;
              if (Double.isFinite(hz)) {
                latest.set(new Stamped<>(MonotonicClock.nowS(), hz));
              }
            }));
    return new Stator(metered(latest::get), link::close);
  }

  /** A register on the converter, already scaled to hertz. */
  public static Stator register(RegisterPoller poller) {
    return new Stator(metered(poller::latest), poller::close);
  }

  private static StatorSource metered(Supplier<Stamped<Double>> latest) {
    return new StatorSource() {
      @Override
      public OptionalDouble frequencyHz() {
        Stamped<Double> reading = latest.get();
        return reading.ageS(MonotonicClock.nowS()) < METER_STALE_S
            ? OptionalDouble.of(Math.abs(reading.value()))
            : OptionalDouble.empty();
      }
    };
  }

  public static Stator ads1115(I2cDevice.Opener bus, int phases) {
    SampleBuffer samples = new SampleBuffer();
    return new Stator(
        samples,
        Worker.start(
                "stator",
                worker -> {
                  try (I2cDevice device = bus.open()) {
                    new Ads1115(device, phases).sample(samples, worker::isClosed);
                  }
                })
            ::close);
  }

  /** A recording, played once at its own speed from now. */
  public static Stator recording(Waveform whole) {
    double startS = MonotonicClock.nowS();
    return new Stator(
        new StatorSource() {
          @Override
          public Optional<Waveform> waveform(double seconds) {
            double end =
                Math.max(
                        MonotonicClock.nowS() - startS,
                        Math.min(1, whole.length() / whole.rateHz()))
                    * whole.rateHz();
            int to = (int) Math.min(whole.length(), end);
            int from = (int) Math.max(0, to - seconds * whole.rateHz());
            return end > whole.length() + whole.rateHz()
                ? Optional.empty()
                : Optional.of(
                    new Waveform(
                        whole.rateHz(),
                        whole.phases().stream()
                            .map(phase -> Arrays.copyOfRange(phase, from, to))
                            .toList()));
          }
        },
        () -> {});
  }

  @Override
  public void close() {
    driver.close();
  }
}
