package dev.wrasse.drivers.waterlinked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.Sensor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

class WaterLinkedTest {
  private static String sentence(String body) {
    return body + "*" + "%02x".formatted(Dvl.crc8(body));
  }

  @Test
  void theChecksumIsTheStandardCrc8() {
    assertThat(Dvl.crc8("123456789")).isEqualTo(0xF4);
  }

  @Test
  void zeroVelocityWithoutLockIsInvalid() {
    assertThat(
            Dvl.velocityOf(sentence("wrz,0.0,0.0,0.0,n,-1,2.7,0;0,1,2,3,0"), 0)
                .orElseThrow()
                .valid())
        .isFalse();
    assertThat(
            Dvl.velocityOf("{\"vx\":0,\"vy\":0,\"vz\":0,\"fom\":0.01,\"velocity_valid\":false}", 0)
                .orElseThrow()
                .valid())
        .isFalse();
    assertThat(Dvl.velocityOf(sentence("wrz,0.1,-0.2,0.0,y,1.5,0.01,0;0,1,2,3,0"), 4))
        .contains(new Reading.Velocity(4, new Vector3D(0.1, -0.2, 0), true));
  }

  @Test
  void noMangledReportCrashesOrPassesForAFiniteVelocityThatItIsNot() {
    Random random = new Random(1);
    List<String> pieces = List.of(",", "", "y", "-", "e999", "NaN", "\"", "{", "[", "null", "9");
    for (int trial = 0; trial < 20_000; trial++) {
      boolean json = random.nextBoolean();
      StringBuilder text =
          new StringBuilder(
              json
                  ? "{\"vx\":0.1,\"vy\":0,\"vz\":0,\"fom\":0.01,\"velocity_valid\":true}"
                  : "wrz,0.1,-0.2,0.0,y,1.5,0.01,0;0,1,2,3,0");
      for (int edit = random.nextInt(4); edit >= 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), pieces.get(random.nextInt(pieces.size())));
      }
      Dvl.velocityOf(json ? text.toString() : sentence(text.toString()), 0)
          .filter(Reading.Velocity::valid)
          .ifPresent(
              report ->
                  assertThat(report.forwardRightDownMps().getNorm())
                      .as(text.toString())
                      .isFinite());
    }
  }

  @Test
  void damagedReportsAreDropped() {
    for (String line :
        List.of(
            sentence("wrz,0.1,0,0,y,1,0.01,0,1").replace("0.1", "0.7"),
            sentence("wrz,x,0,0,y,1,0.01,0,1"),
            sentence("wrz,1"),
            "{\"vx\":",
            "")) {
      assertThat(Dvl.velocityOf(line, 0)).isEmpty();
    }
  }

  @Test
  void anAcousticFixIsTurnedToNorthAndEast() throws Exception {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    AtomicInteger requests = new AtomicInteger();
    server.createContext(
        "/api/v1/position/acoustic/filtered",
        exchange -> {
          boolean valid = requests.incrementAndGet() > 1;
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(
                  "{\"x\":%d,\"y\":1,\"z\":5,\"std\":0.37,\"position_valid\":%s}"
                      .formatted(valid ? 10 : 0, valid)
                      .getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    BlockingQueue<Reading> readings = new LinkedBlockingQueue<>();
    try (Sensor gps =
        new UnderwaterGps(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), 90)
            .start(readings::add)) {
      Reading.Acoustic fix = (Reading.Acoustic) readings.poll(20, TimeUnit.SECONDS);

      assertThat(new double[] {fix.northM(), fix.eastM(), fix.noiseM()})
          .containsExactly(new double[] {-1, 10, 0.37}, within(1e-9));
    } finally {
      server.stop(0);
    }
  }
}
