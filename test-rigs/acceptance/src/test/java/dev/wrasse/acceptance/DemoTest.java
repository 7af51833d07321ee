package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.dam.MissionLog;
import dev.wrasse.agent.store.Store;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Payload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @TempDir Path out;

  @Test
  void oneCommandFliesFiveViewsAndRaisesTheFlag() throws Exception {
    Cli.run("demo", "--once", "--out", out).succeeded();

    JsonNode summary = Json.MAPPER.readTree(out.resolve("summary.json").toFile());
    assertThat(summary.at("/dam/outcome").asText()).isEqualTo("COMPLETED");
    assertThat(summary.at("/dam/viewpoints").asInt()).isEqualTo(5);
    assertThat(summary.at("/dam/findings").asInt()).isEqualTo(1);
    assertThat(summary.at("/dam/width_mm").asDouble())
        .isCloseTo(1000 * DamSite.CRACK_WIDTH_M, withinPercentage(30));
    assertThat(Path.of(summary.at("/dam/report").asText()))
        .content()
        .contains("Width along the crack");
    assertThat(summary.at("/turbine/flag").asText()).isEqualTo("RAISED");
    // This rotor reads several points low, inside the interval that the agent states.
    assertThat(summary.at("/turbine/coverage_percent").asDouble())
        .isCloseTo(summary.at("/turbine/true_coverage_percent").asDouble(), withinPercentage(25));
    assertThat(summary.at("/turbine/frequency_hz").asDouble()).isCloseTo(13, within(0.05));
    assertThat(Suite.filesIn(out.resolve("turbine/evidence"), "-overlay.jpg"))
        .hasSizeGreaterThan(1);

    Path mission = out.resolve("dam/missions/00001");
    assertThat(Suite.filesIn(mission, "-mask.png")).hasSize(5);
    assertThat(
            Json.MAPPER
                .readTree(mission.resolve("mission.json").toFile())
                .at("/face/origin_m/2")
                .asDouble())
        .isCloseTo(8, within(0.05));
    assertThat(Files.readString(mission.resolve("control.jsonl")))
        .contains("\"Sighting\"", "\"WallLine\"");
    assertThat(Json.MAPPER.readTree(mission.resolve("mission.json").toFile()).at("/survey/views"))
        .hasSize(5)
        .allMatch(view -> view.hasNonNull("homography"));
    assertThat(MediaFiles.readPicture(Suite.filesIn(out.resolve("dam/video"), ".ts").get(0)).size())
        .isEqualTo(Payload.CAMERA.size());
    assertThat(Suite.filesIn(out.resolve("dam/video"), ".srt").get(0))
        .content()
        .contains("depth 8.0", "GUIDED");
    try (Store store = new Store(out.resolve("dam/wrasse.db"))) {
      // Seen live from every side, and flown round, it is still one finding.
      assertThat(store.findings().newest(10))
          .singleElement()
          .satisfies(
              row -> {
                assertThat(row.body().crack().elevationM()).isCloseTo(404, within(0.5));
                assertThat(row.body().crack().measurement()).isNotNull();
              });
    }
    replaysToTheSameCommands(mission);

    JsonNode tlog =
        Cli.run("replay", Suite.filesIn(out.resolve("dam/logs"), ".tlog").get(0), "--json").json();
    assertThat(tlog.get("bad_frames").asInt()).isZero();
    assertThat(tlog.at("/messages/SET_POSITION_TARGET_LOCAL_NED").asInt()).isGreaterThan(300);
    assertThat(tlog.at("/messages/LOCAL_POSITION_NED").asInt()).isGreaterThan(600);
    assertThat(Files.readAllLines(out.resolve("dam/logs/wrasse.jsonl")))
        .allMatch(line -> Json.read(line, JsonNode.class).has("level"));
  }

  private static void replaysToTheSameCommands(Path mission) throws Exception {
    JsonNode replay = Cli.run("replay", mission, "--json").json();
    assertThat(replay.get("outcome").asText()).isEqualTo("COMPLETED");
    assertThat(replay.get("divergences").asInt()).isZero();

    Path log = mission.resolve("control.jsonl");
    String whole = Files.readString(log);
    Files.writeString(log, whole.substring(0, whole.length() / 2));
    assertThat(Cli.run("replay", mission, "--json").json().get("outcome").asText())
        .isEqualTo("INTERRUPTED");
    Files.writeString(
        log,
        whole.replaceFirst("\"type\":\"Capture\",\"view\":2", "\"type\":\"Capture\",\"view\":9"));
    assertThat(Cli.run("replay", mission).status()).isEqualTo(1);
    FuzzTest.fuzz(
        whole.lines().limit(6).collect(Collectors.joining("\n")),
        text -> MissionLog.replay(Files.writeString(log, text).getParent()));
  }
}
