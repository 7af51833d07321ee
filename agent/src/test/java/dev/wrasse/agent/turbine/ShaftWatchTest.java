package dev.wrasse.agent.turbine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.modbus.RegisterServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShaftWatchTest {
  @TempDir Path folder;

  @Test
  void theConvertersRegistersGiveSpeedAndAnAzimuthAtAFramesOwnTime() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    SiteFile file =
        SiteFile.read(
            Files.writeString(
                folder.resolve("site.toml"),
                """
        [turbine]
        blades = 3
        pole_pairs = 40
        stator.register = { host = "127.0.0.1", port = %1$d, address = 0, type = "uint16", scale = 0.01 }
        azimuth = { zero_deg = 30, clockwise = false, register = { host = "127.0.0.1", port = %1$d, address = 1, input_register = true, type = "uint16", scale = 0.1 } }
        """
                    .formatted(port)));
    try (Closer closer = new Closer()) {
      closer.add(
          new RegisterServer(
              "127.0.0.1",
              port,
              Set.of(),
              new RegisterServer.Registers() {
                @Override
                public int[] read() {
                  return new int[] {1000, (int) (900 * MonotonicClock.nowS() % 3600)};
                }

                @Override
                public boolean command(int code) {
                  return false;
                }
              }));
      ShaftWatch shaft = new ShaftWatch(file.site().turbine(), file, closer);
      closer.add(shaft.start());

      await()
          .atMost(Duration.ofSeconds(20))
          .untilAsserted(
              () -> {
                double exposedS = MonotonicClock.nowS() - 0.3;
                Double azimuthRad = shaft.azimuthRadAt(exposedS);
                assertThat(azimuthRad).isNotNull();
                assertThat(Angles.wrapRad(azimuthRad - Math.toRadians(30 - 90 * exposedS)))
                    .isCloseTo(0, within(0.05));
                assertThat(shaft.spin().speed())
                    .isNotNull()
                    .extracting(RotorSpeed::rpm)
                    .isEqualTo(15.0);
              });
    }
  }
}
