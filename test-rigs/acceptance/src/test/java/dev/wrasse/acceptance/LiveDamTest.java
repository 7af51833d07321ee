package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.demo.Sites;
import dev.wrasse.demo.Station;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.dam.Wall;
import dev.wrasse.sim.Ticker;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.CuedPilot;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Mode;
import dev.wrasse.sim.rov.RovRig;
import dev.wrasse.sim.rov.Sticks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The whole agent against the simulated vehicle, over real sockets. */
class LiveDamTest {
  @TempDir Path folder;

  @Test
  void thePilotStartsAndStopsMissionsEveryWay() throws Exception {
    try (RovRig rov = new RovRig(DamSite.draw(3), Conditions.CALM);
        Station station = new Station(folder, Sites.dam(rov))) {
      Path site = station.siteFile();
      assertThat(station.awaitReadyToFly().at("/dam/cracks/regions")).isNotEmpty();
      assertThat(Cli.run("status", "--config", site).succeeded().out())
          .contains("mode: POSHOLD", "health: LIVE");
      assertThat(
              Cli.run("dive", "set", "--config", site, "--station", "M 7", "--water-level", 100)
                  .succeeded()
                  .out())
          .contains("M 7");
      assertThat(
              Cli.run(
                      "finding",
                      "add",
                      "--config",
                      site,
                      "--target",
                      "0.05,0.05",
                      "--note",
                      "spall")
                  .succeeded()
                  .out())
          .contains("M 7", "CONFIRMED", "spall");
      assertThat(Cli.run("finding", "dismiss", 1, "--config", site).succeeded().out())
          .contains("DISMISSED");
      Cli.run("finding", "set", 1, "--config", site, "--same-as", 1)
          .isBadInput("an earlier finding");
      Cli.run("mission", "start", "--config", site, "--radius", 0.5)
          .isBadInput("no part of that arc");

      Cli.run(
              "mission",
              "start",
              "--config",
              site,
              "--name",
              "../<b>=1\nx",
              "--target",
              "0.55,0.45")
          .succeeded();
      assertThat(Cli.run("mission", "start", "--config", site).err())
          .contains("a mission is running");
      Suite.eventually(() -> rov.dive().truth().mode() == Mode.GUIDED);
      Cli.run("mission", "abort", "--config", site).succeeded();
      endsBecause(station, rov, Reason.ABORT_REQUESTED);

      startByButton(station, rov);
      rov.dive().moveSticks(new Sticks(0, 0, 0, 0, 1 << 5));
      endsBecause(station, rov, Reason.ABORT_REQUESTED);

      startByButton(station, rov);
      rov.payload().powerCamera(false);
      endsBecause(station, rov, Reason.CAMERA_LOST);
      assertThat(station.api().get("/status").at("/dam/cracks/status").asText())
          .isEqualTo("UNKNOWN");
      Cli refused = Cli.run("mission", "start", "--config", site);
      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err()).contains("the camera is lost");

      assertThat(Cli.run("mission", "list", "--config", site).succeeded().out().lines())
          .hasSize(4)
          .last()
          .asString()
          .contains("../<b>=1?x");
      assertThat(rov.dive().announcements()).contains("Wrasse: handing back: camera lost");
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "wrasse.full", matches = "true")
  void aCrackBelowResolutionIsMeasuredByTheCloserPassThatItsSurveyProposes() throws Exception {
    Dice dice = Split.TEST.dice(3);
    Wall wall =
        Wall.sound(dice, Split.TEST.textures(), 0.0035f, 3)
            .with(Walls.plainCrack(dice, 0.7f, 0.008f, 0.0035f));
    try (RovRig rov = new RovRig(new DamSite(Walls.FACE, wall), Conditions.CALM);
        Station station =
            new Station(
                folder,
                Sites.dam(rov) + "[dam.mission]\nviews = 3\nfrom_deg = 80\nto_deg = 100\n")) {
      Path site = station.siteFile();
      station.awaitReadyToFly();
      Cli.run("mission", "start", "--config", site).succeeded();
      JsonNode far = station.awaitSurvey();
      assertThat(far.at("/survey/measurement/below_resolution").asBoolean()).isTrue();
      station.awaitReadyToFly();
      Cli.run("mission", "follow", 1, "--config", site).succeeded();
      JsonNode near = station.awaitSurvey();
      Suite.measured(
          "8 mm wide: %s from afar, %s after the closer pass",
          far.at("/survey/measurement/width"), near.at("/survey/measurement/width"));
      assertThat(near.at("/survey/views")).hasSize(6);
      assertThat(near.at("/survey/measurement/below_resolution").asBoolean()).isFalse();
      assertThat(near.at("/survey/measurement/width/value").asDouble())
          .isCloseTo(8, withinPercentage(15));
      assertThat(near.get("finding")).isEqualTo(far.get("finding"));
      Cli.run("report", "compare", 1, 2, "--config", site, "--out", folder).succeeded();
      assertThat(folder.resolve("compare-1-2.html"))
          .content()
          .contains("Length: within uncertainty");
      Cli.run("dive", "start", "--config", site).succeeded();
      assertThat(Cli.run("mission", "follow", 1, "--config", site).err()).contains("another dive");
    }
  }

  private static void startByButton(Station station, RovRig rov) throws Exception {
    rov.dive().moveSticks(Sticks.CENTRED);
    station.awaitReadyToFly();
    Thread.sleep(300);
    rov.dive().moveSticks(new Sticks(0, 0, 0, 0, 1 << 4));
    Suite.eventually(() -> rov.dive().truth().mode() == Mode.GUIDED);
  }

  private static void endsBecause(Station station, RovRig rov, Reason reason) throws Exception {
    assertThat(station.awaitMissionEnd(Duration.ofSeconds(20)).get("reason").asText())
        .isEqualTo(reason.name());
    assertThat(rov.dive().truth().mode()).isEqualTo(Mode.POSHOLD);
  }

  @Test
  void aTerminatedAgentHandsBackAndAKilledOneLeavesTheVehicleHolding() throws Exception {
    try (RovRig rov = new RovRig(DamSite.draw(3), Conditions.CALM)) {
      Path site = Sites.write(folder, Sites.dam(rov));
      Process terminated = flying(site, rov);
      terminated.destroy();
      assertThat(terminated.waitFor(20, TimeUnit.SECONDS)).isTrue();
      assertThat(rov.dive().truth().mode()).isEqualTo(Mode.POSHOLD);
      assertThat(rov.dive().truth().pilotHasTilt()).isTrue();

      flying(site, rov).destroyForcibly().waitFor();
      Vector3D killedAtM = rov.dive().truth().vehicle().positionM();
      try (Station restarted = new Station(folder, Sites.dam(rov))) {
        restarted.awaitReadyToFly();
        assertThat(
                restarted
                    .api()
                    .get("/missions")
                    .valueStream()
                    .map(
                        mission ->
                            mission.get("outcome").asText() + " " + mission.get("reason").asText()))
            .containsExactly("INTERRUPTED null", "HANDED_BACK SHUTDOWN");
        assertThat(rov.dive().truth().mode()).isEqualTo(Mode.GUIDED);
        assertThat(rov.dive().truth().vehicle().positionM().distance(killedAtM)).isLessThan(0.5);
      }
    } finally {
      ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
    }
  }

  private Process flying(Path site, RovRig rov) throws Exception {
    Process agent = Cli.spawn(folder.resolve("agent.log"), "run", "--config", site);
    Suite.eventually(
        () ->
            Files.exists(folder.resolve("address"))
                && Cli.run("mission", "start", "--config", site).status() == 0);
    Suite.eventually(
        () ->
            rov.dive().truth().mode() == Mode.GUIDED
                && rov.dive().bodyVelocityMps().getNorm() > 0.1);
    return agent;
  }

  @Test
  void aStockVehicleFliesAnAssistedMissionByItsCamera() throws Exception {
    DamSite site = DamSite.draw(3);
    try (RovRig rov = new RovRig(site, Conditions.STOCK);
        Ticker hands = new Ticker();
        Station station =
            new Station(
                folder,
                Sites.dam(rov.mavlinkAddress(), rov.payload()).replaceAll("ping\\w+ = .*", ""))) {
      Suite.eventually(
          () ->
              Cli.run(
                          "mission",
                          "start",
                          "--config",
                          station.siteFile(),
                          "--assisted",
                          "--views",
                          3,
                          "--from-deg",
                          60,
                          "--to-deg",
                          110)
                      .status()
                  == 0);
      CuedPilot pilot = new CuedPilot(rov.dive(), site.face(), 1.5);
      hands.every("pilot", 0.05, timeS -> pilot.fly());

      JsonNode mission = station.awaitMissionEnd(Duration.ofMinutes(2));

      // With no sonar, nothing measured its positions.
      assertThat(mission.get("outcome").asText()).isEqualTo("DEGRADED");
      assertThat(
              mission
                  .get("views")
                  .valueStream()
                  .map(view -> view.at("/view/azimuth_deg").asDouble()))
          .zipSatisfy(
              List.of(110, 85, 60),
              (flown, planned) -> assertThat(flown).isCloseTo(planned, within(5.0)));
      assertThat(mission.hasNonNull("finding")).isTrue();
      assertThat(Files.readString(folder.resolve("missions/00001/control.jsonl")))
          .contains("\"Sighting\"")
          .doesNotContain("\"Hold\"", "\"SetMode\"");
      Cli.run("replay", folder.resolve("missions/00001")).succeeded();
    }
  }
}
