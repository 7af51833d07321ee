package dev.wrasse.sim;

import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;

/** Addresses on this computer, which is all that a rig ever talks to. */
public final class Loopback {
  public static final InetAddress HOST = InetAddress.getLoopbackAddress();

  private Loopback() {}

  public static String address(String scheme, int port) {
    return scheme + "://127.0.0.1:" + port;
  }

  public static DatagramChannel openUdp() throws IOException {
    DatagramChannel channel =
        DatagramChannel.open(StandardProtocolFamily.INET).bind(new InetSocketAddress(HOST, 0));
    channel.configureBlocking(false);
    return channel;
  }

  public static int freeTcpPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, HOST)) {
      return socket.getLocalPort();
    }
  }

  /** An even port that is free along with the next one, which RTCP takes. */
  public static int freeRtpPort() throws IOException {
    IOException refusal = new IOException("no pair of UDP ports is free");
    for (int attempt = 0; attempt < 100; attempt++) {
      try (DatagramSocket rtp = new DatagramSocket(0, HOST)) {
        if (rtp.getLocalPort() % 2 == 0) {
          new DatagramSocket(rtp.getLocalPort() + 1, HOST).close();
          return rtp.getLocalPort();
        }
      } catch (BindException taken) {
        refusal.addSuppressed(taken);
      }
    }
    throw refusal;
  }
}
