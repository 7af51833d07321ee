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

/** {@code wrasse mission}. */
@Command(
    name = "mission",
    description = "Start, abort or list a running agent's missions.",
    subcommands = {
      MissionCommand.Start.class,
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
        double[] shares = ArcOptions.numbers("--target", target, 2);
        order.putObject("target").put("across", shares[0]).put("down", shares[1]);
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
    private static final String ROW = "%4s  %-20s  %-8s  %-11s  %-5s  %-7s  %s";

    @Mixin private AgentOptions agent;
    @Mixin private Output output;

    @Option(
        names = "--limit",
        paramLabel = "N",
        description = "At most 1000 (default ${DEFAULT-VALUE}).")
    private int limit = 100;

    @Override
    public Integer call() throws IOException {
      JsonNode missions = agent.client().get("/missions?limit=" + limit);
      return output.print(
          missions,
          () ->
              ROW.formatted(
                      "id", "started", "mode", "outcome", "views", "finding", "name and detail")
                  + missions
                      .valueStream()
                      .map(mission -> "\n" + row(mission))
                      .collect(Collectors.joining()));
    }

    private static String row(JsonNode mission) {
      return ROW.formatted(
          mission.get("id"),
          mission.get("started_at").asText(),
          mission.get("mode").asText(),
          mission.get("outcome").asText(),
          mission.get("views").size() + "/" + mission.get("planned_views"),
          mission.get("finding").asText("-"),
          (Output.plain(mission.get("name")) + " (" + Output.plain(mission.get("detail")) + ")")
              .strip());
    }
  }
}
