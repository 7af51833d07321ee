package dev.wrasse.drivers.sonar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.sensing.Reading;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PingFuzzTest {
  @Test
  void everyIntactFrameArrivesThroughNoiseAndNoPayloadCrashesADriver() {
    Random random = new Random(1);
    Ping360 scanner = new Ping360(200, false, 1480);
    AtomicInteger delivered = new AtomicInteger();
    PingReceiver receiver =
        new PingReceiver(
            message -> {
              delivered.incrementAndGet();
              Ping1d.rangeOf(message, 0)
                  .ifPresent(
                      reading -> assertThat(((Reading.Range) reading).rangeM()).isPositive());
              scanner
                  .pingOf(message, 0)
                  .ifPresent(ping -> assertThat(ping.bearingRad()).isBetween(-Math.PI, Math.PI));
            });
    for (int frame = 0; frame < 5000; frame++) {
      byte[] noise = new byte[2 + random.nextInt(20)];
      random.nextBytes(noise);
      receiver.receive(ByteBuffer.wrap(noise).put(0, new byte[] {'B', 'R'}));
      byte[] content = new byte[random.nextInt(random.nextBoolean() ? 20 : 700)];
      random.nextBytes(content);
      ByteBuffer payload = PingMessage.payloadOf(content.length).put(content);
      receiver.receive(
          ByteBuffer.wrap(new PingMessage(random.nextBoolean() ? 1212 : 2300, payload).toFrame()));
    }
    assertThat(delivered).hasValue(5000);
  }
}
