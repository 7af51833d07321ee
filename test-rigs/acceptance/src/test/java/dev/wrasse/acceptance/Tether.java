package dev.wrasse.acceptance;

import dev.wrasse.agent.Errands;
import dev.wrasse.sim.Loopback;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A proxy on loopback. All its connections share one rate, in both directions together, and it can
 * be cut.
 */
final class Tether implements AutoCloseable {
  private static final int PACKET_BYTES = 1400;

  private final ServerSocket server = new ServerSocket(0, 50, Loopback.HOST);
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ReentrantLock wire = new ReentrantLock(true);
  private final long bitsPerS;
  private volatile boolean cut;

  Tether(int agentPort, long bitsPerS) throws IOException {
    this.bitsPerS = bitsPerS;
    inBackground(
        () -> {
          while (true) {
            Socket near = server.accept();
            inBackground(
                () -> {
                  try (near;
                      Socket far = new Socket(Loopback.HOST, agentPort)) {
                    sockets.addAll(List.of(near, far));
                    inBackground(() -> carry(near, far));
                    carry(far, near);
                  }
                });
          }
        });
  }

  private static void inBackground(Errands.Errand work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Every connection ends this way.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private void carry(Socket from, Socket to) throws IOException {
    byte[] packet = new byte[PACKET_BYTES];
    to.setTcpNoDelay(true);
    try (from;
        to) {
      for (int count = from.getInputStream().read(packet);
          count > 0 && !cut;
          count = from.getInputStream().read(packet)) {
        wire.lock();
        try {
          LockSupport.parkNanos(8_000_000_000L * count / bitsPerS);
        } finally {
          wire.unlock();
        }
        to.getOutputStream().write(packet, 0, count);
      }
    }
  }

  URI address() {
    return URI.create(Loopback.address("http", server.getLocalPort()));
  }

  /** While it is cut, whatever is sent is lost, along with its connection. */
  void cut(boolean severed) {
    cut = severed;
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
