package dev.wrasse.drivers.mavlink;

import dev.wrasse.drivers.link.FrameReceiver;
import io.dronefleet.mavlink.protocol.MavlinkPacket;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Finds intact MAVLink frames in a link's bytes. */
final class MavlinkReceiver extends FrameReceiver {
  private final Consumer<MavlinkPacket> packets;

  MavlinkReceiver(Consumer<MavlinkPacket> packets) {
    super(Frames.MAX_BYTES);
    this.packets = packets;
  }

  @Override
  protected int claimedLength(ByteBuffer bytes, int at) {
    return Frames.claimedLength(bytes, at);
  }

  @Override
  protected boolean accept(byte[] frame) {
    MavlinkPacket packet = Frames.parse(frame);
    boolean intact = Frames.isIntact(packet);
    if (intact) {
      packets.accept(packet);
    }
    return intact;
  }
}
