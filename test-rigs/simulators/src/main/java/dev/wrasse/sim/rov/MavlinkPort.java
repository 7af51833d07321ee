package dev.wrasse.sim.rov;

import dev.wrasse.sim.Loopback;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.MavlinkMessage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a dive's MAVLink on a UDP port, which answers whoever spoke last, as BlueOS's server does.
 */
public final class MavlinkPort implements Closeable {
  private final DatagramChannel channel = Loopback.openUdp();
  private final Dive dive;
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final MavlinkConnection encoder =
      MavlinkConnection.create(InputStream.nullInputStream(), encoded);
  private @Nullable SocketAddress agent;

  public MavlinkPort(Dive dive) throws IOException {
    this.dive = dive;
  }

  public int port() {
    return channel.socket().getLocalPort();
  }

  public void exchange(double timeS) throws IOException {
    ByteBuffer datagram = ByteBuffer.allocate(2048);
    for (SocketAddress from = channel.receive(datagram);
        from != null;
        from = channel.receive(datagram.clear())) {
      agent = from;
      MavlinkMessage<?> message =
          MavlinkConnection.create(
                  new ByteArrayInputStream(datagram.array(), 0, datagram.position()),
                  OutputStream.nullOutputStream())
              .next();
      dive.receiveFromAgent(
          new Sent(
              message.getOriginSystemId(), message.getOriginComponentId(), message.getPayload()));
    }
    List<Sent> outgoing = new ArrayList<>();
    dive.advanceTo(timeS, outgoing::add);
    for (Sent sent : outgoing) {
      encoded.reset();
      encoder.send2(sent.system(), sent.component(), sent.message());
      if (agent != null) {
        channel.send(ByteBuffer.wrap(encoded.toByteArray()), agent);
      }
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
