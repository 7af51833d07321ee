package dev.wrasse.drivers.link;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A serial port, through jSerialComm. */
final class SerialConnection implements Connection {
  private final Path device;
  private final SerialPort port;

  SerialConnection(String name, int baud) throws IOException {
    // Resolved here because jSerialComm, given a missing path, tries other ports with a like name.
    device = Path.of(name).toRealPath();
    try {
      port = SerialPort.getCommPort(device.toString());
    } catch (SerialPortInvalidPortException e) {
      throw new IOException(name + " is not a serial port", e);
    }
    port.setBaudRate(baud);
    port.setComPortTimeouts(SerialPort.TIMEOUT_READ_SEMI_BLOCKING, READ_TIMEOUT_MS, 0);
    if (!port.openPort()) {
      throw new IOException(
          name
              + " would not open (error "
              + port.getLastErrorCode()
              + "); is it in use, or is this user outside the dialout group?");
    }
  }

  @Override
  public int read(byte[] buffer) throws IOException {
    int count = port.readBytes(buffer, buffer.length);
    if (count < 0 || (count == 0 && !Files.exists(device))) {
      throw new IOException(device + " was unplugged");
    }
    return count;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    if (port.writeBytes(bytes, bytes.length) != bytes.length) {
      throw new IOException(device + " did not take the whole message");
    }
  }

  @Override
  public void sendBreak() {
    port.setBreak();
    LockSupport.parkNanos(10_000_000);
    port.clearBreak();
  }

  @Override
  public void close() {
    port.closePort();
  }
}
