package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse turbine}. */
@Command(
    name = "turbine",
    description = "Commission a running turbine agent, or act on its flag.",
    footer = {
      "",
      "samples      Save overlays from the latest assessment, and list them.",
      "accept       Accept those overlays. The flag works from then on.",
      "assess       Finish the current assessment early.",
      "raise        Raise the flag. Only `cleaned` lowers it.",
      "acknowledge  Mark a raised flag as known. It stays raised.",
      "cleaned      Lower the flag and restart the trend.",
      "force        Hold an output for a PLC check; --seconds 0 lets go.",
      "record       Record video and stator samples for --seconds.",
      "",
      "Example:",
      "  wrasse turbine force --output raised --label 'PLC check'"
    })
public final class TurbineCommand implements Callable<Integer> {
  enum Verb {
    SAMPLES,
    ACCEPT,
    ASSESS,
    RAISE,
    ACKNOWLEDGE,
    CLEANED,
    FORCE,
    RECORD
  }

  @Parameters(paramLabel = "ACTION", description = "One of those below.")
  private Verb verb;

  @Mixin private AgentOptions agent;
  @Mixin private Output output;

  @Option(names = "--output", paramLabel = "raised|clear|unhealthy", description = "What to force.")
  private @Nullable String forced;

  @Option(
      names = "--seconds",
      description = "How long to force or record, up to 3600 (default ${DEFAULT-VALUE}).")
  private double seconds = 60;

  @Option(names = "--label", description = "Who is forcing it, and why.")
  private @Nullable String label;

  @Override
  public Integer call() throws IOException {
    ObjectNode body = Json.MAPPER.createObjectNode();
    if (verb == Verb.FORCE) {
      body.put("output", forced).put("seconds", seconds).put("label", label);
    } else if (verb == Verb.RECORD) {
      body.put("seconds", seconds);
    }
    JsonNode reply = agent.client().post("/turbine/" + verb.name().toLowerCase(Locale.ROOT), body);
    return verb == Verb.SAMPLES || verb == Verb.RECORD
        ? output.print(((ObjectNode) reply).without("files"))
        : output.print(
            reply,
            () ->
                "status "
                    + reply.get("status").asText()
                    + ", flag "
                    + reply.get("flag").asText()
                    + (reply.get("acknowledged").asBoolean() ? ", acknowledged" : ""));
  }
}
