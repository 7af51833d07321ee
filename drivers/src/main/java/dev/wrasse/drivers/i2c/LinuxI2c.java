package dev.wrasse.drivers.i2c;

import com.pi4j.Pi4J;
import com.pi4j.context.Context;
import com.pi4j.io.i2c.I2C;
import com.pi4j.plugin.linuxfs.provider.i2c.LinuxFsI2CProvider;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntSupplier;

/** A chip on {@code /dev/i2c-N}. */
public record LinuxI2c(int bus, int address) implements I2cDevice.Opener {
  public LinuxI2c {
    BadInputException.requireInRange("the I2C bus", bus, 0, 255);
    BadInputException.requireInRange("the I2C address", address, 0x08, 0x77);
  }

  @Override
  public I2cDevice open() throws IOException {
    Path node = Path.of("/dev/i2c-" + bus);
    if (!Files.isWritable(node)) {
      throw new IOException(
          node
              + (Files.exists(node)
                  ? " is closed to this user; add it to the i2c group"
                  : " does not exist; i2cdetect -l lists the buses"));
    }
    // Named outright: off a Raspberry Pi, auto-detection can hand back a mock without a word.
    Context pi4j =
        Pi4J.newContextBuilder()
            .noAutoDetect()
            .disableShutdownHook()
            .add(LinuxFsI2CProvider.newInstance())
            .build();
    try {
      return new Chip(
          pi4j,
          pi4j.create(
              I2C.newConfigBuilder(pi4j)
                  .id("wrasse")
                  .provider(LinuxFsI2CProvider.ID)
                  .bus(bus)
                  .device(address)
                  .build()));
    } catch (RuntimeException e) {
      pi4j.shutdown();
      throw new IOException(node + ": " + e.getMessage(), e);
    }
  }

  private record Chip(Context pi4j, I2C i2c) implements I2cDevice {
    @Override
    public void write(byte... bytes) throws IOException {
      transfer(() -> i2c.write(bytes), bytes.length);
    }

    @Override
    public int readWord(int register) throws IOException {
      byte[] word = new byte[2];
      transfer(() -> i2c.readRegister(register, word), word.length);
      return Short.toUnsignedInt(ByteBuffer.wrap(word).getShort());
    }

    private void transfer(IntSupplier exchange, int bytes) throws IOException {
      try {
        if (exchange.getAsInt() != bytes) {
          throw new IOException("a short I2C transfer");
        }
      } catch (RuntimeException e) {
        throw new IOException(
            "no chip answers at I2C address 0x" + Integer.toHexString(i2c.device()), e);
      }
    }

    @Override
    public void close() {
      pi4j.shutdown();
    }
  }
}
