package dev.wrasse.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Closer;
import dev.wrasse.agent.Json;
import dev.wrasse.core.Subcommand;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.RovRig;
import dev.wrasse.sim.turbine.TurbineRig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse demo}. */
@Command(
    name = "demo",
    description = "Run the agent against a simulated BlueROV2 and turbine.",
    footer = {"", "Example:", "  wrasse demo dam --once"})
public final class DemoCommand implements Subcommand {

  private static final long WALL_SEED = 3;
  private static final long ROTOR_SEED = 3;
  private static final List<Float> FOULING = List.of(0.15f, 0.55f, 0f);
  private static final double STATOR_HZ = 13;
  private static final Conditions CURRENT =
      Conditions.CALM.withCurrent(new Vector3D(0.06, -0.04, 0));

  enum Part {
    DAM,
    TURBINE
  }

  @Parameters(arity = "0..1", paramLabel = "dam|turbine", description = "One job; both by default.")
  private @Nullable Part only;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "For site files, pictures and summary.json (default ${DEFAULT-VALUE}).")
  private Path out = Path.of("wrasse-demo");

  @Option(
      names = "--once",
      description = "Exit when done. Otherwise the agents stay up until Ctrl-C.")
  private boolean once;

  record DamSummary(
      String outcome,
      int viewpoints,
      int findings,
      double worstErrorM,
      @Nullable Double widthMm,
      String report) {}

  record TurbineSummary(
      String flag,
      double coveragePercent,
      double trueCoveragePercent,
      double frequencyHz,
      int level,
      String report) {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, Object> summary = new LinkedHashMap<>();
    boolean succeeded = true;
    try (Closer closer = Closer.alsoOnSignal()) {
      if (only != Part.TURBINE) {
        DamSummary dam = flyMission(closer);
        summary.put("dam", dam);
        succeeded = dam.outcome.equals("COMPLETED") && dam.findings > 0;
      }
      if (once) {
        closer.close();
      }
      if (only != Part.DAM) {
        summary.put("turbine", raiseFlag(closer));
      }
      Json.save(out.resolve("summary.json"), summary);
      System.out.println(Json.pretty(summary));
      if (!once) {
        System.err.println(
            "Still running: fly more missions from the console, or stop with Ctrl-C.");
        Thread.currentThread().join();
      }
    }
    return succeeded ? 0 : 1;
  }

  private DamSummary flyMission(Closer closer) throws IOException, InterruptedException {
    RovRig rov = closer.add(new RovRig(DamSite.draw(WALL_SEED), CURRENT));
    Station station = closer.add(new Station(out.resolve("dam"), Sites.dam(rov)));
    announce("dam", station);
    station
        .api()
        .post("/dives", Map.of("name", "Demo", "station", "Monolith 7", "water_level_m", 412));
    station.awaitReadyToFly();
    // The simulated pilot has stopped with the crack in the middle of the picture.
    station.api().post("/missions", Map.of("name", "demo", "radius_m", 1.2));
    JsonNode mission = station.awaitMissionEnd(Duration.ofMinutes(4));
    JsonNode width =
        mission.get("views").isEmpty()
            ? mission.path("")
            : station.awaitSurvey().at("/survey/measurement/width/value");
    station.report("dive");
    double worstErrorM =
        mission
            .get("views")
            .valueStream()
            .mapToDouble(view -> view.at("/view/error_m").asDouble())
            .max()
            .orElse(Double.NaN);
    return new DamSummary(
        mission.get("outcome").asText(),
        mission.get("views").size(),
        mission.hasNonNull("finding") ? 1 : 0,
        worstErrorM,
        width.isNumber() ? width.asDouble() : null,
        station.report("mission").toString());
  }

  // Not logged, as the link holds the token.
  private static void announce(String job, Station station) {
    System.err.println("\nThe " + job + " console is at " + station.consoleLink() + "\n");
  }

  private TurbineSummary raiseFlag(Closer closer) throws IOException, InterruptedException {
    RotorScene scene = TurbineRig.scene(ROTOR_SEED, FOULING, Framing.whole(TurbineRig.PICTURE));
    TurbineRig turbine = closer.add(new TurbineRig(scene, STATOR_HZ));
    Station station =
        closer.add(
            new Station(
                out.resolve("turbine"),
                Sites.turbine(turbine, FOULING.size(), Loopback.freeTcpPort())));
    announce("turbine", station);
    // The flag outlives the agent, so one from an earlier demo must not pass for this one's.
    station.api().post("/turbine/cleaned", Map.of());
    station.commission();
    JsonNode status =
        station
            .await(
                "/status",
                Duration.ofSeconds(60),
                now ->
                    now.at("/turbine/flag").asText().equals("RAISED")
                        && now.at("/turbine/status").asText().equals("OK"))
            .get("turbine");
    return new TurbineSummary(
        status.get("flag").asText(),
        status.get("coverage_percent").asDouble(),
        100 * Collections.max(scene.coverByBlade()),
        status.at("/stator/speed/frequency_hz").asDouble(),
        status.at("/stator/speed/level").asInt(),
        station.report("turbine").toString());
  }
}
