package dev.wrasse.drivers.link;

import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a device is. */
public sealed interface Endpoint {
  /** Opens it, or fails within about a second. */
  Connection open() throws IOException;

  /**
   * Reads {@code udpin://HOST:PORT}, {@code udp://...}, {@code tcp://...} or {@code
   * /dev/NAME[:BAUD]}.
   */
  static Endpoint parse(String text) {
    Matcher serial = Pattern.compile("(/.+?)(?::(\\d{3,7}))?").matcher(text);
    if (serial.matches()) {
      return new Serial(
          serial.group(1), serial.group(2) == null ? 115_200 : Integer.parseInt(serial.group(2)));
    }
    Matcher network = Pattern.compile("(udpin|udp|tcp)://([\\w.-]+):(\\d{1,5})").matcher(text);
    if (!network.matches()) {
      throw new BadInputException(
          "'"
              + text
              + "' is not udpin://HOST:PORT, udp://HOST:PORT, tcp://HOST:PORT or /dev/NAME[:BAUD]");
    }
    int port = Integer.parseInt(network.group(3));
    BadInputException.requireInRange("the port of " + text, port, 1, 65_535);
    return network.group(1).equals("tcp")
        ? new Tcp(network.group(2), port)
        : new Udp(network.group(2), port, network.group(1).equals("udpin"));
  }

  /**
   * Either listens on one of this computer's addresses and answers the sender, or calls a device.
   */
  record Udp(String host, int port, boolean listens) implements Endpoint {
    @Override
    public Connection open() throws IOException {
      return new UdpConnection(new InetSocketAddress(InetAddress.getByName(host), port), listens);
    }

    @Override
    public String toString() {
      return (listens ? "udpin://" : "udp://") + host + ":" + port;
    }
  }

  /** A device that serves TCP. */
  record Tcp(String host, int port) implements Endpoint {
    @Override
    public Connection open() throws IOException {
      return new TcpConnection(new InetSocketAddress(host, port));
    }

    @Override
    public String toString() {
      return "tcp://" + host + ":" + port;
    }
  }

  /** A serial port at 8N1. */
  record Serial(String device, int baud) implements Endpoint {
    @Override
    public Connection open() throws IOException {
      return new SerialConnection(device, baud);
    }

    @Override
    public String toString() {
      return device + ":" + baud;
    }
  }
}
