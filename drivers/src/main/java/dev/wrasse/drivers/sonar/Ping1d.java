package dev.wrasse.drivers.sonar;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.link.Link;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** A Ping1D that looks along the bow. */
public final class Ping1d {
  private static final int GENERAL_REQUEST = 6;
  private static final int SET_SPEED_OF_SOUND = 1002;
  private static final int DISTANCE = 1212;
  private static final int MIN_CONFIDENCE_PERCENT = 70;
  private static final Duration PERIOD = Duration.ofMillis(100);

  private Ping1d() {}

  public static Sensor start(Endpoint endpoint, double soundMps, Consumer<Reading> readings) {
    Link link = new Link(endpoint);
    link.start(
        "ping1d",
        new PingReceiver(message -> rangeOf(message, MonotonicClock.nowS()).ifPresent(readings)));
    Metronome setUp = new Metronome(5);
    return Sensor.of(
        Worker.start(
            "ping1d-poll",
            worker -> {
              worker.pause(PERIOD);
              // Repeated, because the sonar forgets it when it loses power.
              if (setUp.due(MonotonicClock.nowS())) {
                link.send(
                    new PingMessage(
                            SET_SPEED_OF_SOUND,
                            PingMessage.payloadOf(4).putInt((int) (1000 * soundMps)))
                        .toFrame());
              }
              link.send(
                  new PingMessage(
                          GENERAL_REQUEST, PingMessage.payloadOf(2).putShort((short) DISTANCE))
                      .toFrame());
            }),
        link);
  }

  static Optional<Reading> rangeOf(PingMessage message, double nowS) {
    if (message.id() != DISTANCE
        || message.payload().capacity() < 6
        || message.unsignedShortAt(4) < MIN_CONFIDENCE_PERCENT
        || message.payload().getInt(0) <= 0) {
      return Optional.empty();
    }
    return Optional.of(new Reading.Range(nowS, message.payload().getInt(0) / 1000.0));
  }
}
