package dev.wrasse.drivers.i2c;

import java.io.Closeable;
import java.io.IOException;

/** One chip on a bus. */
public interface I2cDevice extends Closeable {
  /** Opens a chip, and can do so again after a fault. */
  interface Opener {
    I2cDevice open() throws IOException;
  }

  void write(byte... bytes) throws IOException;

  /** A 16-bit register, high byte first. */
  int readWord(int register) throws IOException;
}
