package dev.wrasse.drivers.modbus;

import com.digitalpetri.modbus.client.ModbusTcpClient;
import com.digitalpetri.modbus.exceptions.ModbusException;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadInputRegistersRequest;
import com.digitalpetri.modbus.tcp.client.NettyTcpClientTransport;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads one register of another device, over and over. */
public final class RegisterPoller implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  private final Source source;
  private final ModbusTcpClient client;
  private volatile Stamped<Double> latest = Stamped.never(0.0);
  private @Nullable Worker worker;

  /**
   * Where a value is, and how it is stored.
   *
   * @param address counted from 0, as on the wire
   * @param scale what one count is worth
   */
  public record Source(
      String host,
      int port,
      int unit,
      int address,
      boolean inputRegister,
      Type type,
      double scale) {
    public Source {
      BadInputException.requireInRange("the port", port, 1, 65_535);
      BadInputException.requireInRange("the unit id", unit, 0, 255);
      BadInputException.requireInRange("the register's address", address, 0, 65_534);
    }
  }

  /** A float takes two registers; "swapped" puts its low word first. */
  public enum Type {
    UINT16,
    INT16,
    FLOAT32,
    FLOAT32_SWAPPED
  }

  public RegisterPoller(Source source) {
    this.source = source;
    client =
        ModbusTcpClient.create(
            NettyTcpClientTransport.create(
                config ->
                    config
                        .setHostname(source.host)
                        .setPort(source.port)
                        .setConnectTimeout(TIMEOUT)
                        .setConnectPersistent(false)
                        .setReconnectLazy(true)),
            config -> config.setRequestTimeout(TIMEOUT));
  }

  public RegisterPoller start(String name, Duration period) {
    worker =
        Worker.start(
            name,
            self -> {
              poll();
              self.pause(period);
            });
    return this;
  }

  private void poll() throws IOException {
    int words = source.type == Type.UINT16 || source.type == Type.INT16 ? 1 : 2;
    try {
      client.connect();
      ByteBuffer bytes =
          ByteBuffer.wrap(
              source.inputRegister
                  ? client
                      .readInputRegisters(
                          source.unit, new ReadInputRegistersRequest(source.address, words))
                      .registers()
                  : client
                      .readHoldingRegisters(
                          source.unit, new ReadHoldingRegistersRequest(source.address, words))
                      .registers());
      double value =
          switch (source.type) {
            // The far end of each range is the customary "not available".
            case UINT16 -> bytes.getChar(0) == Character.MAX_VALUE ? Double.NaN : bytes.getChar(0);
            case INT16 -> bytes.getShort(0) == Short.MIN_VALUE ? Double.NaN : bytes.getShort(0);
            case FLOAT32 -> bytes.getFloat();
            case FLOAT32_SWAPPED -> Float.intBitsToFloat(Integer.rotateLeft(bytes.getInt(), 16));
          };
      if (Double.isFinite(value)) {
        latest = new Stamped<>(MonotonicClock.nowS(), value * source.scale);
      }
    } catch (ModbusException e) {
      // A pulled cable leaves the old connection looking open.
      var unused = client.disconnectAsync();
      throw new IOException(
          source.host + ":" + source.port + " register " + source.address + ": " + e.getMessage(),
          e);
    }
  }

  public Stamped<Double> latest() {
    return latest;
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.close();
    }
    var unused = client.disconnectAsync();
  }
}
