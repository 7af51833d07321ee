package dev.wrasse.drivers.link;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;

/** Datagrams to and from one device. */
public final class UdpConnection implements Connection {
  /** A 1080p key frame arrives as one burst, which the default buffer drops. */
  private static final int RECEIVE_BUFFER_BYTES = 4 << 20;

  /** A listener serves one sender, and takes another only after the first has been this silent. */
  private static final long PEER_LAPSE_NANOS = 2_000_000_000L;

  private final DatagramSocket socket;
  private final boolean listens;
  private volatile @Nullable SocketAddress peer;
  private long peerHeardNanos;

  public UdpConnection(InetSocketAddress address, boolean listens) throws IOException {
    this.listens = listens;
    socket = listens ? new DatagramSocket(address) : new DatagramSocket();
    socket.setSoTimeout(READ_TIMEOUT_MS);
    socket.setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
    if (!listens) {
      socket.connect(address);
      peer = address;
    }
  }

  @Override
  public int read(byte[] buffer) throws IOException {
    DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
    try {
      socket.receive(packet);
    } catch (SocketTimeoutException | PortUnreachableException nothingYet) {
      return 0;
    }
    long nowNanos = System.nanoTime();
    if (listens
        && peer != null
        && !packet.getSocketAddress().equals(peer)
        && nowNanos - peerHeardNanos < PEER_LAPSE_NANOS) {
      return 0;
    }
    peer = packet.getSocketAddress();
    peerHeardNanos = nowNanos;
    return packet.getLength();
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    SocketAddress to = peer;
    if (to != null) {
      socket.send(new DatagramPacket(bytes, bytes.length, to));
    }
  }

  @Override
  public boolean isDatagram() {
    return true;
  }

  @Override
  public void close() {
    socket.close();
  }
}
