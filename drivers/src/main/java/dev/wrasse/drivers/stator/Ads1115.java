package dev.wrasse.drivers.stator;

import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.i2c.I2cDevice;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Texas Instruments' ADS1115 at 860 samples a second and 4.096 V full scale. Its oscillator is only
 * good to 10%, so samples are timed by this computer's clock.
 */
final class Ads1115 {
  private static final int CONVERSION = 0;
  private static final int CONFIG = 1;

  /** The 4.096 V range, 860 samples a second, continuous, comparator off, AIN0 against AIN1. */
  private static final int BASE = 0x02E3;

  private static final int START_OR_IDLE = 0x8000;
  private static final int SINGLE_SHOT = 0x0100;
  private static final int AIN0_TO_GROUND = 0x4000;
  private static final int NEXT_INPUT = 0x1000;
  private static final double VOLTS_PER_COUNT = 4.096 / 32_768;

  /** One conversion with the oscillator at its slowest, and the wake-up before it. */
  private static final long CONVERSION_NANOS = 1_350_000;

  private static final long POLL_NANOS = 700_000;
  private static final int SAMPLES_PER_CHECK = 500;

  private final I2cDevice device;
  private final int phases;

  /** One phase is wired across AIN0 and AIN1; three go to AIN0, AIN1 and AIN2. */
  Ads1115(I2cDevice device, int phases) {
    this.device = device;
    this.phases = phases;
  }

  void sample(SampleBuffer samples, BooleanSupplier stop) throws IOException {
    configure(BASE);
    for (long count = 0; !stop.getAsBoolean(); count++) {
      // After a power cut the chip sleeps and repeats one value, which would read as standstill.
      if (count % SAMPLES_PER_CHECK == 0
          && (device.readWord(CONFIG) & 0x0FFF & ~(phases == 1 ? 0 : SINGLE_SHOT)) != BASE) {
        throw new IOException("the ADS1115 has been reset, or another chip has its address");
      }
      double[] volts = new double[phases];
      for (int phase = 0; phase < phases; phase++) {
        if (phases > 1) {
          configure(BASE | START_OR_IDLE | SINGLE_SHOT | (AIN0_TO_GROUND + phase * NEXT_INPUT));
        }
        LockSupport.parkNanos(phases > 1 ? CONVERSION_NANOS : POLL_NANOS);
        volts[phase] = (short) device.readWord(CONVERSION) * VOLTS_PER_COUNT;
      }
      samples.add(MonotonicClock.nowS(), volts);
    }
  }

  private void configure(int word) throws IOException {
    device.write((byte) CONFIG, (byte) (word >> 8), (byte) word);
  }
}
