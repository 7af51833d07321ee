package dev.wrasse.drivers.i2c;

import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.Worker;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Two relays on a PCF8574, which sinks current to close one. The chip holds its outputs when the
 * agent dies, so health is a 1 Hz square wave for a watchdog relay rather than a level.
 */
public final class Contacts {
  private static final int FLAG_PIN = 1;
  private static final int HEALTH_PIN = 1 << 1;
  private static final Duration HALF_PERIOD = Duration.ofMillis(500);

  /** What the contacts should show. */
  public record Levels(boolean flag, boolean healthy) {}

  private Contacts() {}

  public static Sensor start(I2cDevice.Opener bus, Supplier<Levels> levels) {
    return Worker.start(
            "contacts",
            worker -> {
              try (I2cDevice expander = bus.open()) {
                for (boolean beat = true; !worker.isClosed(); beat = !beat) {
                  Levels now = levels.get();
                  expander.write(
                      (byte) ~((now.flag ? FLAG_PIN : 0) | (now.healthy && beat ? HEALTH_PIN : 0)));
                  worker.pause(HALF_PERIOD);
                }
              }
            })
        ::close;
  }
}
