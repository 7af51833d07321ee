package dev.wrasse.drivers.mavlink;

import static java.util.Objects.requireNonNull;

import io.dronefleet.mavlink.MavlinkDialect;
import io.dronefleet.mavlink.annotations.MavlinkMessageInfo;
import io.dronefleet.mavlink.ardupilotmega.ArdupilotmegaDialect;
import io.dronefleet.mavlink.protocol.MavlinkPacket;
import io.dronefleet.mavlink.serialization.payload.reflection.ReflectionPayloadDeserializer;
import io.dronefleet.mavlink.serialization.payload.reflection.ReflectionPayloadSerializer;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;

/** Single MAVLink frames, in the ArduPilot dialect. */
final class Frames {
  static final int MAX_BYTES = 280;

  private static final int V1 = 0xFE;
  private static final int V2 = 0xFD;
  private static final int SIGNED = 1;
  private static final MavlinkDialect DIALECT = new ArdupilotmegaDialect();
  private static final ReflectionPayloadDeserializer DESERIALIZER =
      new ReflectionPayloadDeserializer();
  private static final ReflectionPayloadSerializer SERIALIZER = new ReflectionPayloadSerializer();

  private Frames() {}

  /**
   * The length that a frame starting here claims; 0 if none can, and MAX_BYTES if too few bytes
   * say.
   */
  static int claimedLength(ByteBuffer bytes, int at) {
    int marker = Byte.toUnsignedInt(bytes.get(at));
    if (marker != V1 && marker != V2) {
      return 0;
    }
    if (at + 3 > bytes.limit()) {
      return MAX_BYTES;
    }
    int payload = Byte.toUnsignedInt(bytes.get(at + 1));
    int flags = bytes.get(at + 2);
    return marker == V1 ? payload + 8 : (flags & ~SIGNED) != 0 ? 0 : payload + 12 + 13 * flags;
  }

  static MavlinkPacket parse(byte[] frame) {
    return Byte.toUnsignedInt(frame[0]) == V1
        ? MavlinkPacket.fromV1Bytes(frame)
        : MavlinkPacket.fromV2Bytes(frame);
  }

  static Optional<Class<?>> typeOf(MavlinkPacket packet) {
    return DIALECT.supports(packet.getMessageId())
        ? Optional.of(DIALECT.resolve(packet.getMessageId()))
        : Optional.empty();
  }

  /** False for a message outside the dialect too, since its checksum's seed is unknown. */
  static boolean isIntact(MavlinkPacket packet) {
    return typeOf(packet).filter(type -> packet.validateCrc(infoOf(type).crc())).isPresent();
  }

  static MavlinkMessageInfo infoOf(Class<?> type) {
    return requireNonNull(type.getAnnotation(MavlinkMessageInfo.class));
  }

  /** The name in MAVLink's own definitions, such as GPS_RAW_INT. */
  static String nameOf(Class<?> type) {
    return type.getSimpleName()
        .replaceAll("(\\d+)To(\\d+)", "_$1_to_$2")
        .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_")
        .toUpperCase(Locale.ROOT);
  }

  static Envelope decode(MavlinkPacket packet) {
    return new Envelope(
        packet.getSystemId(),
        packet.getComponentId(),
        DESERIALIZER.deserialize(packet.getPayload(), typeOf(packet).orElseThrow()));
  }

  static byte[] encode(int sequence, Envelope envelope) {
    MavlinkMessageInfo info = infoOf(envelope.message().getClass());
    return MavlinkPacket.createUnsignedMavlink2Packet(
            sequence & 0xFF,
            envelope.system(),
            envelope.component(),
            info.id(),
            info.crc(),
            SERIALIZER.serialize(envelope.message()))
        .getRawBytes();
  }
}
