package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.dam.DiveRecord;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse dive}. */
@Command(
    name = "dive",
    description =
        "Start, describe, end or list a running agent's dives. One starts by itself when the vehicle is armed.",
    footer = {
      "",
      "Examples:",
      "  wrasse dive start --name 'Upstream face' --water-level 412.3",
      "  wrasse dive set --station 'Monolith 7'"
    })
public final class DiveCommand implements Callable<Integer> {
  enum Verb {
    START,
    SET,
    END,
    LIST
  }

  @Parameters(paramLabel = "start|set|end|list")
  private Verb verb;

  @Option(names = "--name", description = "For the report.")
  private @Nullable String name;

  @Option(
      names = "--station",
      description = "Where the vehicle is now. New findings are listed under it.")
  private @Nullable String station;

  @Option(
      names = "--water-level",
      paramLabel = "M",
      description = "The surface's elevation, from which findings get theirs.")
  private @Nullable Double waterLevelM;

  @Mixin private AgentOptions agent;
  @Mixin private Output output;

  @Override
  public Integer call() throws IOException {
    ApiClient api = agent.client();
    DiveRecord.Changes changes = new DiveRecord.Changes(name, station, waterLevelM);
    JsonNode reply =
        switch (verb) {
          case START -> api.post("/dives", changes);
          case SET -> api.post("/dives/current", changes);
          case END -> api.post("/dives/end", Map.of());
          case LIST -> api.get("/dives");
        };
    return verb == Verb.END
        ? output.print(
            reply, () -> reply.get("was_open").asBoolean() ? "dive ended" : "no dive is open")
        : output.table(reply, "id", "started_at", "ended", "water_level_m", "station", "name");
  }
}
