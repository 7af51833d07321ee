package dev.wrasse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.turbine.TurbineRig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanRotorTest {
  @TempDir Path folder;

  @Test
  void aCleanRotorRaisesNoFlag() throws Exception {
    try (TurbineRig turbine =
            new TurbineRig(
                TurbineRig.scene(3, List.of(0f, 0f, 0f), Framing.whole(TurbineRig.PICTURE)), 13);
        Station station = new Station(folder, Sites.turbine(turbine, 3, Loopback.freeTcpPort()))) {
      station.commission();
      double commissionedS = station.api().get("/status").get("uptime_s").asDouble();

      // Twice the dwell.
      JsonNode status =
          station.await(
              "/status",
              Duration.ofSeconds(60),
              now ->
                  now.get("uptime_s").asDouble() > commissionedS + 14
                      && now.at("/turbine/status").asText().equals("OK"));

      assertThat(status.at("/turbine/flag").asText()).isEqualTo("CLEAR");
      assertThat(status.at("/turbine/coverage_percent").asDouble()).isLessThan(2);
      assertThat(station.api().get("/findings")).isEmpty();
    }
  }
}
