package dev.wrasse.drivers.sonar;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A message of the Ping protocol. The payload is little-endian. */
record PingMessage(int id, ByteBuffer payload) {
  static final int HEADER_BYTES = 8;
  static final int CHECKSUM_BYTES = 2;

  static ByteBuffer payloadOf(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static short checksum(byte[] frame) {
    int sum = 0;
    for (int i = 0; i < frame.length - CHECKSUM_BYTES; i++) {
      sum += Byte.toUnsignedInt(frame[i]);
    }
    return (short) sum;
  }

  byte[] toFrame() {
    byte[] frame = new byte[HEADER_BYTES + payload.capacity() + CHECKSUM_BYTES];
    ByteBuffer fields = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    fields
        .put((byte) 'B')
        .put((byte) 'R')
        .putShort((short) payload.capacity())
        .putShort((short) id)
        .putShort((short) 0)
        .put(payload.duplicate().clear());
    fields.putShort(checksum(frame));
    return frame;
  }

  int unsignedShortAt(int offset) {
    return Short.toUnsignedInt(payload.getShort(offset));
  }
}
