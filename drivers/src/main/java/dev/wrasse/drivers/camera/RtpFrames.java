package dev.wrasse.drivers.camera;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reassembles H.264 frames from RTP packets, in RFC 6184's non-interleaved mode. A frame is ready
 * at its last packet's marker. FFmpeg's receiver ignores the marker and waits for the next frame to
 * begin, which delays every picture by a frame.
 */
final class RtpFrames {
  static final int TICKS_PER_S = 90_000;

  private static final int MAX_FRAME_BYTES = 16_000_000;

  /** Further back than this, a sequence number means that the sender has restarted. */
  private static final int MAX_LATE_PACKETS = 100;

  private static final byte[] START_CODE = {0, 0, 0, 1};
  private static final int SLICE = 1;
  private static final int IDR_SLICE = 5;
  private static final int SEI = 6;
  private static final int SEI_RECOVERY_POINT = 6;
  private static final int AGGREGATE = 24;
  private static final int FRAGMENT = 28;

  private final Consumer<Frame> sink;

  /** The open frame's packets, by how far each follows the last frame's last. */
  private final NavigableMap<Integer, Packet> open = new TreeMap<>();

  private int openBytes;
  private @Nullable Packet delivered;
  private long ticks;
  private boolean marksOnlyFrames = true;

  /**
   * One picture's NAL units, each after a start code.
   *
   * @param key whether a decoder can start here
   */
  @SuppressWarnings("ArrayRecordComponent") // Only passed along, never compared.
  record Frame(byte[] bytes, long ticks, boolean key) {}

  private record Packet(
      boolean marker, short sequence, int timestamp, int sender, ByteBuffer payload) {
    /** Empty unless it is RTP version 2 with a payload of a dynamic type, as H.264 always is. */
    static Optional<Packet> parse(ByteBuffer bytes) {
      try {
        int flags = bytes.get();
        int type = bytes.get();
        Packet packet =
            new Packet(type < 0, bytes.getShort(), bytes.getInt(), bytes.getInt(), bytes);
        bytes.position(bytes.position() + 4 * (flags & 0x0F));
        if ((flags & 0x10) != 0) {
          int extensionWords = bytes.getInt() & 0xFFFF;
          bytes.position(bytes.position() + 4 * extensionWords);
        }
        if ((flags & 0x20) != 0) {
          bytes.limit(bytes.limit() - Byte.toUnsignedInt(bytes.get(bytes.limit() - 1)));
        }
        return Optional.of(packet)
            .filter(
                unused -> (flags & 0xC0) == 0x80 && (type & 0x7F) >= 96 && bytes.remaining() >= 2);
      } catch (BufferUnderflowException | IllegalArgumentException cutShort) {
        return Optional.empty();
      }
    }
  }

  RtpFrames(Consumer<Frame> sink) {
    this.sink = sink;
  }

  /** Keeps the datagram's bytes until its frame is done. */
  void accept(byte[] datagram) {
    Packet.parse(ByteBuffer.wrap(datagram)).ifPresent(this::accept);
  }

  private void accept(Packet packet) {
    if (delivered == null
        || delivered.sender != packet.sender
        || placeOf(packet) < -MAX_LATE_PACKETS) {
      startBefore(packet);
    }
    if (!open.isEmpty()
        && open.lastEntry().getValue().timestamp != packet.timestamp
        && placeOf(packet) > open.lastKey()) {
      deliver();
    }
    if (placeOf(packet) <= 0) {
      return;
    }
    open.put(placeOf(packet), packet);
    openBytes += packet.payload.capacity();
    boolean whole =
        marksOnlyFrames && open.lastKey() == open.size() && open.lastEntry().getValue().marker;
    if (whole || openBytes > MAX_FRAME_BYTES) {
      deliver();
    }
  }

  private void startBefore(Packet first) {
    open.clear();
    openBytes = 0;
    delivered =
        new Packet(
            true, (short) (first.sequence - 1), first.timestamp, first.sender, first.payload);
  }

  // Sequence numbers wrap at 16 bits.
  private int placeOf(Packet packet) {
    return (short) (packet.sequence - requireNonNull(delivered).sequence);
  }

  private void deliver() {
    Units units = new Units();
    open.forEach((place, packet) -> units.add(packet.payload, open.containsKey(place - 1)));
    Packet last = open.lastEntry().getValue();
    // The 32-bit difference is right across a wrap of the timestamp.
    int elapsedTicks = last.timestamp - requireNonNull(delivered).timestamp;
    ticks += elapsedTicks;
    // Some senders mark every slice. Theirs must wait for the next frame after all.
    marksOnlyFrames &=
        !(elapsedTicks == 0
            && ticks != 0
            && delivered.marker
            && units.slices > 0
            && !units.hasFirstSlice);
    delivered = last;
    open.clear();
    openBytes = 0;
    if (units.bytes.size() > 0) {
      sink.accept(new Frame(units.bytes.toByteArray(), ticks, units.key));
    }
  }

  /**
   * Joins payloads into NAL units. A unit that has lost a fragment ends there, and the decoder
   * conceals the rest.
   */
  private static final class Units {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private boolean key;
    private int slices;
    private boolean hasFirstSlice;
    private boolean inFragments;

    void add(ByteBuffer payload, boolean followsLast) {
      int header = payload.get();
      int type = header & 0x1F;
      inFragments &= followsLast && type == FRAGMENT;
      if (type == FRAGMENT) {
        int fragment = payload.get();
        if ((fragment & 0x80) != 0) {
          begin((header & 0xE0) | (fragment & 0x1F), payload, payload.remaining());
          inFragments = true;
        } else if (inFragments) {
          copy(payload, payload.remaining());
        }
      } else if (type == AGGREGATE) {
        while (payload.remaining() > 2) {
          int length = Short.toUnsignedInt(payload.getShort());
          if (length == 0 || length > payload.remaining()) {
            return;
          }
          begin(payload.get(), payload, length - 1);
        }
      } else if (type < AGGREGATE) {
        begin(header, payload, payload.remaining());
      }
    }

    private void begin(int header, ByteBuffer body, int length) {
      int type = header & 0x1F;
      int firstByte = length == 0 ? 0 : body.get(body.position());
      key |= type == IDR_SLICE || (type == SEI && firstByte == SEI_RECOVERY_POINT);
      if (type == SLICE || type == IDR_SLICE) {
        slices++;
        // A slice starts with its first macroblock's number, and 0 is coded as the single bit 1.
        hasFirstSlice |= (firstByte & 0x80) != 0;
      }
      bytes.writeBytes(START_CODE);
      bytes.write(header);
      copy(body, length);
    }

    private void copy(ByteBuffer from, int length) {
      bytes.write(from.array(), from.arrayOffset() + from.position(), length);
      from.position(from.position() + length);
    }
  }
}
