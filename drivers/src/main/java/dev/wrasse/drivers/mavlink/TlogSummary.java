package dev.wrasse.drivers.mavlink;

import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import io.dronefleet.mavlink.protocol.MavlinkPacket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * What a telemetry log holds. Each record is a big-endian Unix time in microseconds and one frame.
 *
 * @param messages counts by name; one outside the ArduPilot dialect is UNKNOWN_ and its id
 */
public record TlogSummary(SortedMap<String, Long> messages, long badFrames, double durationS) {
  private static final int MAX_MEGABYTES = 2000;
  private static final int STAMP_BYTES = Long.BYTES;
  private static final long MAX_GAP_MICROS = TimeUnit.HOURS.toMicros(1);

  public static TlogSummary of(Path file) throws IOException {
    InputFiles.requireContent(file, MAX_MEGABYTES);
    try (FileChannel channel = FileChannel.open(file)) {
      TlogSummary summary = of(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
      if (summary.messages.isEmpty()) {
        throw new BadInputException(file + " holds no MAVLink frames; is it a .tlog?");
      }
      return summary;
    }
  }

  private static TlogSummary of(ByteBuffer log) {
    Map<Class<?>, Long> known = new HashMap<>();
    SortedMap<String, Long> messages = new TreeMap<>();
    LongSummaryStatistics stamps = new LongSummaryStatistics();
    long badFrames = 0;
    long lastMicros = Long.MIN_VALUE / 2;
    boolean inStep = true;
    int at = 0;
    while (at + STAMP_BYTES < log.limit()) {
      Optional<MavlinkPacket> packet = packetAt(log, at + STAMP_BYTES);
      boolean intact = packet.filter(Frames::isIntact).isPresent();
      // A record that fails its checksum is still known by a time close to the last one's.
      boolean isRecord =
          intact || (packet.isPresent() && Math.abs(log.getLong(at) - lastMicros) < MAX_GAP_MICROS);
      if (intact) {
        known.merge(Frames.typeOf(packet.get()).orElseThrow(), 1L, Long::sum);
        lastMicros = log.getLong(at);
        stamps.accept(lastMicros);
      } else if (isRecord && Frames.typeOf(packet.get()).isEmpty()) {
        messages.merge("UNKNOWN_" + packet.get().getMessageId(), 1L, Long::sum);
      } else if (isRecord || inStep) {
        badFrames++;
      }
      // A damaged length can't be trusted to find the next record.
      at += intact ? STAMP_BYTES + packet.get().getRawBytes().length : isRecord ? STAMP_BYTES : 1;
      inStep = intact;
    }
    known.forEach((type, count) -> messages.put(Frames.nameOf(type), count));
    return new TlogSummary(
        messages, badFrames, known.isEmpty() ? 0 : (stamps.getMax() - stamps.getMin()) / 1e6);
  }

  private static Optional<MavlinkPacket> packetAt(ByteBuffer log, int at) {
    int length = Frames.claimedLength(log, at);
    if (length == 0 || at + length > log.limit()) {
      return Optional.empty();
    }
    byte[] frame = new byte[length];
    log.get(at, frame);
    return Optional.of(Frames.parse(frame));
  }
}
