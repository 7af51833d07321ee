package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.demo.Sites;
import dev.wrasse.demo.Station;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Mode;
import dev.wrasse.sim.rov.RovRig;
import dev.wrasse.sim.turbine.TurbineRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The console in Chromium, against the rigs. Screenshots and printed reports are left in
 * target/console.
 */
class ConsoleTest {
  private static final String NAME = "=1+1 <script>alert(1)</script> ../x";

  @TempDir Path folder;

  private static Path output(String name) throws IOException {
    return Files.createDirectories(
            Path.of(System.getProperty("wrasse.home"), "test-rigs/acceptance/target/console"))
        .resolve(name);
  }

  private static void launch(Browser browser, RovRig rov) throws IOException {
    browser.run("evaluate", "scrollTo(0, 0)");
    browser.run("see", "#picture:not(.old)", "");
    browser.run("press", "#frame", 0.5, 0.5);
    browser.run("see", "#progress", "Ready to launch");
    browser.run("click", "#launch");
    Suite.eventually(() -> rov.dive().truth().mode() == Mode.GUIDED);
  }

  @Test
  void aPilotLaunchesAbortsLaunchesAgainAndOpensTheReport() throws Exception {
    try (RovRig rov = new RovRig(DamSite.draw(3), Conditions.CALM);
        Station station =
            new Station(
                folder,
                Sites.dam(rov) + "[dam.mission]\nviews = 3\nfrom_deg = 70\nto_deg = 110\n");
        Tether tether = new Tether(station.api().address().getPort(), 256_000);
        Browser browser = new Browser()) {
      browser.run("open", station.api().token().consoleLink(tether.address()));
      station.awaitReadyToFly();
      launch(browser, rov);
      browser.run("see", "#link", "Live, recording");
      long pressedMs = browser.run("press", "#abort", 0.5, 0.5).asLong();
      // The announcement leaves with the setpoint that stops the vehicle. The mode changes once it
      // has stopped.
      Awaitility.await()
          .pollInterval(Duration.ofMillis(2))
          .until(
              () -> rov.dive().announcements().contains("Wrasse: handing back: abort requested"));
      Suite.measured(
          "abort at 256 kbit/s: %d ms from the click to the vehicle",
          System.currentTimeMillis() - pressedMs);
      Suite.eventually(() -> rov.dive().truth().mode() == Mode.POSHOLD);
      browser.run("see", "#progress", "abort requested");
      tether.cut(true);
      browser.run("see", ".stale #link", "No news");
      browser.run("see", "#frame-age", "s old");

      browser.run("open", station.api().address());
      browser.run("fill", "#token", Files.readString(folder.resolve("token")).strip());
      browser.run("click", "#sign-in button");
      browser.run("fill", "#dive [name=station]", "Monolith 7");
      browser.run("fill", "#order [name=name]", NAME);
      launch(browser, rov);
      browser.run("fill", "#order [name=name]", "");
      browser.run("see", "#progress", "1 of 3 views");
      browser.run("screenshots", output("flying"));

      browser.run("see", "#result-text", "mm wide");
      browser.run("see", "#result-title", NAME);
      browser.run("fill", "#findings [name=note]", "@weeping");
      browser.run("click", "#findings [value=CONFIRMED]");
      browser.run("see", "#findings [aria-pressed=true]", "Confirm");
      assertThat(
              browser
                  .run(
                      "evaluate",
                      "scrollY > 0 && document.querySelector('#abort').getBoundingClientRect().top >= 0")
                  .asBoolean())
          .isTrue();
      browser.run("screenshots", output("result"));
      assertThat(browser.run("report", "#mission-report", output("mission.pdf")).asText())
          .contains("Mission 2: " + NAME, "Smallest detectable width");
      assertThat(browser.run("report", "#dive-report", output("dive.pdf")).asText())
          .contains("confirmed: @weeping", "Monolith 7");
      assertThat(browser.run("troubles")).isEmpty();

      Cli.run(
              "report",
              "mission",
              "--config",
              station.siteFile(),
              "--out",
              folder.resolve("reports"))
          .succeeded();
      assertThat(folder.resolve("reports").toFile().list())
          .containsExactlyInAnyOrder("mission-2.html", "mission-2.csv", "mission-2.json");
      assertThat(Files.readString(folder.resolve("reports/mission-2.csv")))
          .contains("\"'" + NAME + "\"");
    }
  }

  @Test
  void anEngineerCommissionsATurbineAndAcknowledgesItsFlag() throws Exception {
    try (TurbineRig turbine =
            new TurbineRig(
                TurbineRig.scene(3, List.of(0.15f, 0.55f, 0f), Framing.whole(TurbineRig.PICTURE)),
                13);
        Station station = new Station(folder, Sites.turbine(turbine, 3, Loopback.freeTcpPort()));
        Browser browser = new Browser()) {
      browser.run("open", station.consoleLink());
      String video =
          station.api().post("/turbine/record", Map.of("seconds", 4)).get("video").asText();
      browser.run("see", "#blades", "%");
      browser.run("click", "#take-samples");
      browser.run("click", "#accept");
      browser.run("see", "#flag", "RAISED");
      browser.run("click", "#acknowledge");
      browser.run("see", "#flag", "acknowledged");
      assertThat(station.api().get("/status").at("/turbine/acknowledged").asBoolean()).isTrue();
      browser.run("see", "#evidence-title", "Evidence for the flag");
      browser.run("screenshots", output("turbine"));
      assertThat(browser.run("report", "#turbine-report", output("turbine.pdf")).asText())
          .contains("the worst blade was");
      assertThat(browser.run("troubles")).isEmpty();

      assertThat(
              Cli.run("stator", folder.resolve(video.replace(".ts", ".csv")), "--json")
                  .json()
                  .get("frequency_hz")
                  .asDouble())
          .isCloseTo(13, within(0.05));
      assertThat(MediaFiles.readPicture(folder.resolve(video)).size())
          .isEqualTo(TurbineRig.PICTURE);
      assertThat(Files.readString(folder.resolve(video.replace(".ts", ".srt"))))
          .contains(" --> ", "97.5 rpm");
    }
  }
}
