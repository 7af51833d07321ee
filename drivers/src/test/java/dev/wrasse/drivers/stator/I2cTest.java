package dev.wrasse.drivers.stator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wrasse.core.stator.FrequencyEstimator;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.i2c.Contacts;
import dev.wrasse.drivers.i2c.I2cDevice;
import dev.wrasse.drivers.i2c.LinuxI2c;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class I2cTest {
  /** An ADS1115's registers, as its data sheet gives them, with 15 Hz on its inputs. */
  private static final class FakeAds1115 implements I2cDevice {
    static final int AT_RESET = 0x8583;
    volatile int config = AT_RESET;
    int converted;

    @Override
    public void write(byte... bytes) {
      assertThat(bytes[0]).isEqualTo((byte) 1);
      config = ByteBuffer.wrap(bytes).getChar(1);
      converted = (config & 0x8000) != 0 ? convert() : converted;
    }

    private int convert() {
      return (int)
              (9000
                  * Math.sin(2 * Math.PI * (15 * MonotonicClock.nowS() + (config >> 12 & 3) / 3.0)))
          & 0xFFFF;
    }

    @Override
    public int readWord(int register) {
      return register == 1 ? config : (config & 0x0100) == 0 ? convert() : converted;
    }

    @Override
    public void close() {}
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofSeconds(20)).until(condition);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anAdcIsReadAndSetUpAgainAfterAPowerCut(int phases) {
    FakeAds1115 chip = new FakeAds1115();
    try (Stator stator = Stator.ads1115(() -> chip, phases)) {
      Callable<Boolean> reads15Hz =
          () ->
              stator
                  .source()
                  .waveform(1)
                  .filter(waveform -> waveform.phases().size() == phases)
                  .flatMap(FrequencyEstimator::estimate)
                  .filter(tone -> Math.abs(tone.frequencyHz() - 15) < 0.05)
                  .isPresent();
      eventually(reads15Hz);
      chip.config = FakeAds1115.AT_RESET;
      eventually(() -> (chip.config & 0x00E0) == 0x00E0);
      eventually(reads15Hz);
    }
  }

  @Test
  void aMissingBusIsAnErrorAndNeverAMock() {
    assertThatThrownBy(() -> new LinuxI2c(250, 0x48).open())
        .isInstanceOf(IOException.class)
        .hasMessageContaining("/dev/i2c-250 does not exist");
  }

  @Test
  void healthPulsesWhileTheFlagHoldsAndStopsWhenUnhealthy() {
    List<Integer> written = new CopyOnWriteArrayList<>();
    I2cDevice expander =
        new I2cDevice() {
          @Override
          public void write(byte... bytes) {
            written.add(Byte.toUnsignedInt(bytes[0]));
          }

          @Override
          public int readWord(int register) {
            throw new AssertionError("a PCF8574 has no registers");
          }

          @Override
          public void close() {}
        };
    try (Sensor contacts =
        Contacts.start(() -> expander, () -> new Contacts.Levels(true, written.size() < 3))) {
      eventually(() -> written.size() >= 6);
    }

    assertThat(written).startsWith(0xFC, 0xFE, 0xFC, 0xFE, 0xFE, 0xFE);
  }
}
