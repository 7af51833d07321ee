package dev.wrasse.drivers.mavlink;

import dev.wrasse.core.vehicle.Vehicle;
import dev.wrasse.drivers.BackgroundWriter;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.link.Link;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Joins {@link ArduSub} to an endpoint, and logs both directions to a standard .tlog. */
public final class MavlinkLink implements AutoCloseable {
  private final Link link;
  private final BackgroundWriter tlog;
  private final ArduSub vehicle = new ArduSub(this::send);
  private final AtomicInteger sequence = new AtomicInteger();

  public MavlinkLink(Endpoint endpoint, Path tlogFile) throws IOException {
    link = new Link(endpoint);
    tlog = new BackgroundWriter(tlogFile);
  }

  public Vehicle start() {
    link.start(
        "mavlink",
        new MavlinkReceiver(
            packet -> {
              log(packet.getRawBytes());
              vehicle.receive(Frames.decode(packet), MonotonicClock.nowS());
            }));
    return vehicle;
  }

  private void send(Object message) {
    byte[] frame =
        Frames.encode(
            sequence.getAndIncrement(), new Envelope(ArduSub.SYSTEM, ArduSub.COMPONENT, message));
    link.send(frame);
    log(frame);
  }

  private void log(byte[] frame) {
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    tlog.append(
        () -> ByteBuffer.allocate(Long.BYTES + frame.length).putLong(micros).put(frame).array());
  }

  @Override
  public void close() {
    link.close();
    tlog.close();
  }
}
