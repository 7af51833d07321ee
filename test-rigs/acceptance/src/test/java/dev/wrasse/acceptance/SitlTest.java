package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.core.viewpoints.Limits;
import dev.wrasse.demo.Sites;
import dev.wrasse.demo.Station;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Payload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Flies real ArduSub firmware. WRASSE_SITL_PORT names the loopback TCP port of a running SITL; see
 * docs/development.md.
 */
@EnabledIfEnvironmentVariable(named = "WRASSE_SITL_PORT", matches = "\\d+")
class SitlTest {
  private static final int ALT_HOLD = 2;
  private static final int GUIDED = 4;
  private static final int POSHOLD = 16;

  @TempDir Path folder;

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void aMissionAStickTakeoverAndADvlLoss() throws Exception {
    try (SitlVehicle sitl = new SitlVehicle(Integer.parseInt(System.getenv("WRASSE_SITL_PORT")))) {
      diveAndHold(sitl);
      Pose start = sitl.truth();
      Face face =
          new Face(start.positionM().add(1.5, new Vector3D(start.yawRad(), 0)), start.yawRad(), 90);
      try (Payload payload =
              new Payload(
                  new DamSite(face, DamSite.draw(3).wall()),
                  sitl::truth,
                  () -> Mounting.BLUEROV2.camera(sitl.truth(), 0));
          Station station =
              new Station(
                  folder,
                  Sites.dam(sitl.address(), payload)
                      .replace("[dam]", "[dam]\nmin_battery_v = 10"))) {
        DoubleSummaryStatistics clearancesM = new DoubleSummaryStatistics();
        sitl.ticker.every(
            "clearance",
            0.1,
            timeS -> clearancesM.accept(face.clearanceM(sitl.truth().positionM())));

        start(station, sitl);
        sitl.forwardStick = -300;
        Suite.eventually(() -> sitl.heartbeat.customMode() == POSHOLD);
        sitl.forwardStick = 0;
        assertThat(station.awaitMissionEnd(Duration.ofSeconds(20)).get("reason").asText())
            .isEqualTo("STICK_MOVED");
        Thread.sleep(4000);

        start(station, sitl);
        JsonNode mission = station.awaitMissionEnd(Duration.ofMinutes(5));
        Suite.measured(
            "SITL: %s, errors %s, least true clearance %.2f m",
            mission.get("outcome"),
            mission
                .get("views")
                .valueStream()
                .map(view -> Math.round(1000 * view.at("/view/error_m").asDouble()) + " mm")
                .toList(),
            clearancesM.getMin());
        assertThat(mission.get("outcome").asText())
            .as(mission.get("detail").asText())
            .isEqualTo("COMPLETED");
        assertThat(mission.hasNonNull("finding")).isTrue();
        assertThat(sitl.heartbeat.customMode()).isEqualTo(POSHOLD);

        start(station, sitl);
        sitl.dvlOn = false;
        assertThat(station.awaitMissionEnd(Duration.ofSeconds(20)).get("reason").asText())
            .isEqualTo("DVL_LOST");
        assertThat(sitl.heartbeat.customMode()).isEqualTo(ALT_HOLD);
        assertThat(clearancesM.getMin()).isGreaterThan(Limits.DEFAULT.clearanceM());
      }
    }
  }

  private static void start(Station station, SitlVehicle sitl) throws Exception {
    station.awaitReadyToFly();
    station.api().post("/missions", Map.of());
    Suite.eventually(() -> sitl.heartbeat.customMode() == GUIDED);
    Thread.sleep(1500);
  }

  /** The heading is realigned during the first descent, so the wall is placed after it. */
  private static void diveAndHold(SitlVehicle sitl) throws Exception {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              sitl.command(176, 1, POSHOLD);
              sitl.command(400, 1, 0);
              return sitl.heartbeat != null
                  && sitl.heartbeat.customMode() == POSHOLD
                  && (sitl.heartbeat.baseMode().value() & 128) != 0;
            });
    sitl.throttleStick = 200;
    Suite.eventually(() -> sitl.truth().positionM().getZ() > 3);
    sitl.throttleStick = 500;
    Thread.sleep(15_000);
  }
}
