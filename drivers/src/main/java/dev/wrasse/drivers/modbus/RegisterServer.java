package dev.wrasse.drivers.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import com.digitalpetri.modbus.FunctionCode;
import com.digitalpetri.modbus.exceptions.ModbusResponseException;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersResponse;
import com.digitalpetri.modbus.pdu.ReadInputRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadInputRegistersResponse;
import com.digitalpetri.modbus.pdu.WriteMultipleRegistersRequest;
import com.digitalpetri.modbus.pdu.WriteMultipleRegistersResponse;
import com.digitalpetri.modbus.pdu.WriteSingleRegisterRequest;
import com.digitalpetri.modbus.pdu.WriteSingleRegisterResponse;
import com.digitalpetri.modbus.server.ModbusRequestContext;
import com.digitalpetri.modbus.server.ModbusServices;
import com.digitalpetri.modbus.server.ModbusTcpServer;
import com.digitalpetri.modbus.tcp.server.NettyTcpServerTransport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves a block of registers to any unit id, as both holding and input registers. A read outside
 * the block is an error, never a zero that a PLC could take for "clean".
 */
public final class RegisterServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RegisterServer.class);

  /** Where the controller writes its command codes. It reads as 0. */
  public static final int COMMAND_ADDRESS = 100;

  private final ModbusTcpServer server;

  /** The application behind the registers. */
  public interface Registers {
    /** The whole block from address 0, all from one moment. */
    int[] read();

    /** Returns false for a code that it does not know. */
    boolean command(int code) throws IOException;
  }

  public RegisterServer(String host, int port, Set<InetAddress> writers, Registers registers)
      throws IOException {
    server =
        ModbusTcpServer.create(
            NettyTcpServerTransport.create(config -> config.setBindAddress(host).setPort(port)),
            new Services(writers, registers));
    try {
      server.start();
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(
          "Modbus can't listen on "
              + host
              + ":"
              + port
              + "; is the port in use, or the address not this computer's?",
          e);
    }
  }

  private record Services(Set<InetAddress> writers, Registers registers) implements ModbusServices {
    @Override
    public ReadHoldingRegistersResponse readHoldingRegisters(
        ModbusRequestContext context, int unit, ReadHoldingRegistersRequest request)
        throws ModbusResponseException {
      boolean command = request.address() == COMMAND_ADDRESS && request.quantity() == 1;
      return new ReadHoldingRegistersResponse(
          command
              ? new byte[2]
              : read(FunctionCode.READ_HOLDING_REGISTERS, request.address(), request.quantity()));
    }

    @Override
    public ReadInputRegistersResponse readInputRegisters(
        ModbusRequestContext context, int unit, ReadInputRegistersRequest request)
        throws ModbusResponseException {
      return new ReadInputRegistersResponse(
          read(FunctionCode.READ_INPUT_REGISTERS, request.address(), request.quantity()));
    }

    private byte[] read(FunctionCode function, int address, int quantity)
        throws ModbusResponseException {
      int[] block = registers.read();
      if (quantity < 1 || address + quantity > block.length) {
        throw new ModbusResponseException(function, ExceptionCode.ILLEGAL_DATA_ADDRESS);
      }
      ByteBuffer bytes = ByteBuffer.allocate(2 * quantity);
      Arrays.stream(block, address, address + quantity)
          .forEach(value -> bytes.putShort((short) value));
      return bytes.array();
    }

    @Override
    public WriteSingleRegisterResponse writeSingleRegister(
        ModbusRequestContext context, int unit, WriteSingleRegisterRequest request)
        throws ModbusResponseException {
      write(FunctionCode.WRITE_SINGLE_REGISTER, context, request.address(), request.value());
      return new WriteSingleRegisterResponse(request.address(), request.value());
    }

    // Many PLCs write even one register with function 16.
    @Override
    public WriteMultipleRegistersResponse writeMultipleRegisters(
        ModbusRequestContext context, int unit, WriteMultipleRegistersRequest request)
        throws ModbusResponseException {
      if (request.quantity() != 1 || request.values().length != 2) {
        throw new ModbusResponseException(
            FunctionCode.WRITE_MULTIPLE_REGISTERS, ExceptionCode.ILLEGAL_DATA_ADDRESS);
      }
      write(
          FunctionCode.WRITE_MULTIPLE_REGISTERS,
          context,
          request.address(),
          ByteBuffer.wrap(request.values()).getChar());
      return new WriteMultipleRegistersResponse(request.address(), 1);
    }

    private void write(FunctionCode function, ModbusRequestContext context, int address, int code)
        throws ModbusResponseException {
      InetAddress client =
          ((InetSocketAddress)
                  ((ModbusRequestContext.ModbusTcpRequestContext) context).remoteAddress())
              .getAddress();
      if (!writers.contains(client)) {
        LOG.atWarn()
            .addKeyValue("client", client.getHostAddress())
            .log("refused a Modbus write from a client that is not in writers");
        throw new ModbusResponseException(function, ExceptionCode.ILLEGAL_FUNCTION);
      }
      if (address != COMMAND_ADDRESS) {
        throw new ModbusResponseException(function, ExceptionCode.ILLEGAL_DATA_ADDRESS);
      }
      try {
        if (!registers.command(code)) {
          throw new ModbusResponseException(function, ExceptionCode.ILLEGAL_DATA_VALUE);
        }
      } catch (IOException e) {
        LOG.atError()
            .addKeyValue("cause", e.getMessage())
            .log("a Modbus command could not be stored");
        throw new ModbusResponseException(function, ExceptionCode.SLAVE_DEVICE_FAILURE);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      server.stop();
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException("the Modbus server did not stop", e);
    }
  }
}
