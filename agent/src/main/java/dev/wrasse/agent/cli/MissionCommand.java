package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse mission}. */
@Command(
    name = "mission",
    description = "Start, abort or list a running agent's missions.",
    footer = {
      "",
      "Example:",
      "  wrasse mission start --target 0.4,0.55 --radius 1.2 --name 'joint 7'"
    },
    subcommands = {
      MissionCommand.Start.class,
      MissionCommand.Follow.class,
      MissionCommand.Abort.class,
      MissionCommand.Listing.class
    })
public final class MissionCommand {
  @Command(
      name = "start",
      description = "Photograph a crack from an arc. Any stick movement takes the vehicle back.")
  static final class Start implements Callable<Integer> {
    @Mixin private AgentOptions agent;
    @Mixin private ArcOptions arc;
    @Mixin private Output output;

    @Option(
        names = "--target",
        paramLabel = "ACROSS,DOWN",
        description = "The crack's place in the picture, each from 0 to 1 (default the middle).")
    private @Nullable String target;

    @Option(names = "--assisted", description = "You fly, on the agent's cues. Needs no DVL.")
    private boolean assisted;

    @Option(
        names = "--range",
        paramLabel = "M",
        description = "Your estimate of the distance to the wall, for --assisted without a sonar.")
    private @Nullable Double rangeM;

    @Option(names = "--name", description = "For the record.")
    private @Nullable String name;

    @Override
    public Integer call() throws IOException {
      ObjectNode order =
          arc.given()
              .put("name", name)
              .put("range_m", rangeM)
              .put("mode", assisted ? "assisted" : null);
      if (target != null) {
        order.putPOJO("target", ArcOptions.spot(target));
      }
      JsonNode mission = agent.client().post("/missions", order);
      return output.print(
          mission,
          () ->
              "mission "
                  + mission.get("id")
                  + " started"
                  + mission
                      .get("assumptions")
                      .valueStream()
                      .map(words -> "\nnote: " + words.asText())
                      .collect(Collectors.joining()));
    }
  }

  @Command(
      name = "follow",
      description = "Fly the further views that a mission's survey proposed. Face its crack first.")
  static final class Follow implements Callable<Integer> {
    @Parameters(paramLabel = "ID")
    private long id;

    @Mixin private AgentOptions agent;
    @Mixin private Output output;

    @Override
    public Integer call() throws IOException {
      JsonNode mission = agent.client().post("/missions/" + id + "/follow", Map.of());
      return output.print(mission, () -> "mission " + mission.get("id") + " started");
    }
  }

  @Command(name = "abort", description = "Stop the mission and hand the vehicle back.")
  static final class Abort implements Callable<Integer> {
    @Mixin private AgentOptions agent;
    @Mixin private Output output;

    @Override
    public Integer call() throws IOException {
      JsonNode reply = agent.client().post("/missions/abort", Map.of());
      return output.print(
          reply,
          () -> reply.get("was_running").asBoolean() ? "handing back" : "no mission is running");
    }
  }

  @Command(name = "list", description = "List missions, newest first.")
  static final class Listing implements Callable<Integer> {
    @Mixin private AgentOptions agent;
    @Mixin private Output output;

    @Option(
        names = "--limit",
        paramLabel = "N",
        description = "At most 1000 (default ${DEFAULT-VALUE}).")
    private int limit = 100;

    @Override
    public Integer call() throws IOException {
      return output.table(
          agent.client().get("/missions?limit=" + limit),
          "id",
          "started_at",
          "mode",
          "outcome",
          "finding",
          "name",
          "detail",
          "survey/proposal/reason");
    }
  }
}
