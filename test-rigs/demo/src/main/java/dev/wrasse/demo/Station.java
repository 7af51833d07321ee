package dev.wrasse.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Agent;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.drivers.MonotonicClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * An agent started from the text of a site file, and the API client that an operator would use on
 * it.
 */
public final class Station implements AutoCloseable {
  private static final long POLL_MS = 200;

  private final Path siteFile;
  private final Agent agent;
  private final ApiClient api;

  public Station(Path folder, String site) throws IOException {
    siteFile = Sites.write(folder, site);
    SiteFile file = SiteFile.read(siteFile);
    agent = Agent.start(file);
    api = ApiClient.local(file.dataDir());
  }

  public Path siteFile() {
    return siteFile;
  }

  public ApiClient api() {
    return api;
  }

  /** Polls an endpoint until its answer satisfies, and returns that answer. */
  public JsonNode await(String path, Duration patience, Predicate<JsonNode> satisfied)
      throws IOException, InterruptedException {
    double deadlineS = MonotonicClock.nowS() + patience.toSeconds();
    while (true) {
      JsonNode answer = api.get(path);
      if (satisfied.test(answer)) {
        return answer;
      }
      if (MonotonicClock.nowS() > deadlineS) {
        throw new IOException(
            "gave up after " + patience.toSeconds() + " s; " + path + " says " + answer);
      }
      Thread.sleep(POLL_MS);
    }
  }

  /** Waits for a clean preflight and a view of the wall. */
  public JsonNode awaitReadyToFly() throws IOException, InterruptedException {
    return await(
        "/status",
        Duration.ofSeconds(40),
        status ->
            status.at("/dam/preflight").isEmpty()
                && status.at("/dam/cracks/status").asText().equals("OK")
                && status.at("/dam/vehicle/sees_wall_angle").asBoolean());
  }

  /** Waits for the newest mission to be stored as ended, and returns its record. */
  public JsonNode awaitMissionEnd(Duration patience) throws IOException, InterruptedException {
    return await(
            "/missions?limit=1",
            patience,
            missions -> !missions.path(0).path("outcome").asText("RUNNING").equals("RUNNING"))
        .get(0);
  }

  /** Waits for the newest mission's stills to be fused and measured, and returns its record. */
  public JsonNode awaitSurvey() throws IOException, InterruptedException {
    return await(
            "/missions?limit=1",
            Duration.ofSeconds(60),
            missions -> missions.path(0).hasNonNull("survey"))
        .get(0);
  }

  public String consoleLink() {
    return api.token().consoleLink(api.address());
  }

  public List<String> endpoints() {
    return agent.api().endpoints();
  }

  /** Writes the latest report of a kind as HTML, and returns the file. */
  public Path report(String kind) throws IOException {
    return Files.write(
        siteFile.resolveSibling(kind + "-report.html"), api.download("/report?kind=" + kind));
  }

  /** Waits for an assessment, then accepts its overlays as {@code wrasse turbine} would. */
  public void commission() throws IOException, InterruptedException {
    await("/status", Duration.ofSeconds(40), status -> status.at("/turbine/assessment").isObject());
    api.post("/turbine/samples", Map.of());
    api.post("/turbine/accept", Map.of());
  }

  @Override
  public void close() {
    agent.close();
  }
}
