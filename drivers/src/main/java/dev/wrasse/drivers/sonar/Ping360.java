package dev.wrasse.drivers.sonar;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.link.Link;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Ping360 that sweeps to and fro across the bow, wide enough to see where a strafing vehicle
 * goes.
 *
 * @param forwardGrad the head's angle when it looks along the bow; a turn is 400
 * @param upsideDown true if its angles run anticlockwise as seen from above
 */
public record Ping360(int forwardGrad, boolean upsideDown, double soundMps) {
  private static final int TRANSDUCER = 2601;
  private static final int DEVICE_DATA = 2300;
  private static final int SAMPLES_OFFSET = 14;
  private static final double TICK_S = 25e-9;

  private static final int SWEEP_GRAD = 110;
  private static final int STEP_GRAD = 4;
  private static final double RANGE_M = 6;
  private static final int SAMPLES = 600;
  private static final int PULSE_MICROS = 32;
  private static final int FREQUENCY_KHZ = 750;
  private static final long REPLY_TIMEOUT_MS = 1000;

  /** The transducer rings after each pulse, and hears nothing else this near. */
  private static final double RINGING_M = 0.6;

  private static final double ECHO_LENGTH_M = 0.03;
  private static final int MIN_STRENGTH = 100;
  private static final double SHARE_OF_STRONGEST = 0.7;

  public Ping360 {
    BadInputException.requireInRange(
        "the Ping360's forward angle in gradians", forwardGrad, 0, 399);
  }

  public Sensor start(Endpoint endpoint, Consumer<Reading> readings) {
    Link link = new Link(endpoint);
    Semaphore replies = new Semaphore(0);
    link.start(
        "ping360",
        new PingReceiver(
            message ->
                pingOf(message, MonotonicClock.nowS())
                    .ifPresent(
                        ping -> {
                          readings.accept(ping);
                          replies.release();
                        })));
    AtomicInteger travelledGrad = new AtomicInteger();
    return Sensor.of(
        Worker.start(
            "ping360-sweep",
            worker -> {
              int phase = travelledGrad.updateAndGet(grad -> (grad + STEP_GRAD) % (4 * SWEEP_GRAD));
              replies.drainPermits();
              link.send(
                  request(forwardGrad + Math.abs(phase - 2 * SWEEP_GRAD) - SWEEP_GRAD).toFrame());
              boolean unused = replies.tryAcquire(REPLY_TIMEOUT_MS, TimeUnit.MILLISECONDS);
            }),
        link);
  }

  private PingMessage request(int angleGrad) {
    short periodTicks = (short) Math.round(2 * RANGE_M / soundMps / SAMPLES / TICK_S);
    return new PingMessage(
        TRANSDUCER,
        PingMessage.payloadOf(14)
            .put((byte) 1)
            .put((byte) 0)
            .putShort((short) Math.floorMod(angleGrad, 400))
            .putShort((short) PULSE_MICROS)
            .putShort(periodTicks)
            .putShort((short) FREQUENCY_KHZ)
            .putShort((short) SAMPLES)
            .put((byte) 1));
  }

  Optional<Reading.Ping> pingOf(PingMessage message, double nowS) {
    int count = message.payload().capacity() - SAMPLES_OFFSET;
    if (message.id() != DEVICE_DATA || count <= 0 || message.unsignedShortAt(6) == 0) {
      return Optional.empty();
    }
    double bearingRad =
        Angles.wrapRad(
            (upsideDown ? -1 : 1) * (message.unsignedShortAt(2) - forwardGrad) * Math.PI / 200);
    int[] strengths =
        IntStream.range(0, count)
            .map(i -> Byte.toUnsignedInt(message.payload().get(SAMPLES_OFFSET + i)))
            .toArray();
    return Optional.of(
        new Reading.Ping(
            nowS,
            bearingRad,
            firstEchoM(strengths, message.unsignedShortAt(6) * TICK_S * soundMps / 2)));
  }

  /** The start of the nearest lasting return that is nearly as strong as any. */
  private static @Nullable Double firstEchoM(int[] strengths, double metresPerSample) {
    int first = (int) Math.min(strengths.length, RINGING_M / metresPerSample);
    double threshold =
        Math.max(
            MIN_STRENGTH,
            SHARE_OF_STRONGEST * Arrays.stream(strengths, first, strengths.length).max().orElse(0));
    int run = 0;
    for (int sample = first; sample < strengths.length; sample++) {
      run = strengths[sample] >= threshold ? run + 1 : 0;
      if (run * metresPerSample >= ECHO_LENGTH_M) {
        return (sample - run + 1) * metresPerSample;
      }
    }
    return null;
  }
}
