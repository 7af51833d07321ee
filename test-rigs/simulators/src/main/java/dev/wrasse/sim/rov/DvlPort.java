package dev.wrasse.sim.rov;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wrasse.sim.Loopback;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** A Water Linked DVL's TCP port. Without lock it reports zero velocity, as the real one does. */
final class DvlPort implements Closeable {
  private final ServerSocketChannel server =
      ServerSocketChannel.open(StandardProtocolFamily.INET)
          .bind(new InetSocketAddress(Loopback.HOST, 0));
  private final Dive dive;
  private @Nullable SocketChannel client;

  DvlPort(Dive dive) throws IOException {
    this.dive = dive;
    server.configureBlocking(false);
  }

  int port() {
    return server.socket().getLocalPort();
  }

  void report() throws IOException {
    SocketChannel newcomer = server.accept();
    if (newcomer != null) {
      hangUp();
      client = newcomer;
    }
    boolean locked = dive.dvlLocked();
    Vector3D mps = locked ? dive.bodyVelocityMps() : Vector3D.ZERO;
    if (client != null) {
      client.write(
          US_ASCII.encode(
              "{\"type\":\"velocity\",\"vx\":%s,\"vy\":%s,\"vz\":%s,\"fom\":%s,\"velocity_valid\":%s,\"format\":\"json_v3.3\"}\n"
                  .formatted(mps.getX(), mps.getY(), mps.getZ(), locked ? 0.003 : 2.7, locked)));
    }
  }

  private void hangUp() throws IOException {
    if (client != null) {
      client.close();
    }
  }

  @Override
  public void close() throws IOException {
    hangUp();
    server.close();
  }
}
