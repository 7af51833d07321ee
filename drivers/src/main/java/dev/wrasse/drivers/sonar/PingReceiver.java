package dev.wrasse.drivers.sonar;

import dev.wrasse.drivers.link.Connection;
import dev.wrasse.drivers.link.FrameReceiver;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/** Finds intact Ping messages in a link's bytes. */
final class PingReceiver extends FrameReceiver {
  private static final int MAX_FRAME_BYTES = 2048;

  private final Consumer<PingMessage> messages;

  PingReceiver(Consumer<PingMessage> messages) {
    super(MAX_FRAME_BYTES);
    this.messages = messages;
  }

  /** A Ping device learns a serial line's speed from a break and then a U. */
  @Override
  public void opened(Connection connection) throws IOException {
    if (!connection.isDatagram()) {
      connection.sendBreak();
      connection.write(new byte[] {'U'});
    }
  }

  @Override
  protected int claimedLength(ByteBuffer bytes, int at) {
    if (bytes.get(at) != 'B') {
      return 0;
    }
    if (at + PingMessage.HEADER_BYTES > bytes.limit()) {
      return PingMessage.HEADER_BYTES;
    }
    return bytes.get(at + 1) == 'R'
        ? PingMessage.HEADER_BYTES
            + Short.toUnsignedInt(bytes.getShort(at + 2))
            + PingMessage.CHECKSUM_BYTES
        : 0;
  }

  @Override
  protected boolean accept(byte[] frame) {
    ByteBuffer bytes = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    int end = frame.length - PingMessage.CHECKSUM_BYTES;
    boolean intact = bytes.getShort(end) == PingMessage.checksum(frame);
    if (intact) {
      messages.accept(
          new PingMessage(
              Short.toUnsignedInt(bytes.getShort(4)),
              PingMessage.payloadOf(end - PingMessage.HEADER_BYTES)
                  .put(frame, PingMessage.HEADER_BYTES, end - PingMessage.HEADER_BYTES)));
    }
    return intact;
  }
}
