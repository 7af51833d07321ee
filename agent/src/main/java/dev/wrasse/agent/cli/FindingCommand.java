package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse finding}. */
@Command(
    name = "finding",
    description = "List a running agent's cracks, add one that it missed, or review one.",
    footer = {
      "",
      "Examples:",
      "  wrasse finding confirm 14 --note 'weeping' --same-as 3",
      "  wrasse finding add --target 0.4,0.6"
    })
public final class FindingCommand implements Callable<Integer> {
  enum Verb {
    LIST,
    ADD,
    CONFIRM,
    DISMISS,
    SET
  }

  @Parameters(index = "0", paramLabel = "list|add|confirm|dismiss|set")
  private Verb verb;

  @Parameters(index = "1", arity = "0..1", paramLabel = "ID")
  private @Nullable Long id;

  @Option(names = "--note", description = "Replaces the finding's note.")
  private @Nullable String note;

  @Option(names = "--station", description = "Moves it to another station.")
  private @Nullable String station;

  @Option(
      names = "--same-as",
      paramLabel = "ID",
      description = "The same crack's finding on an earlier visit; 0 unlinks.")
  private @Nullable Long sameAs;

  @Option(
      names = "--target",
      paramLabel = "ACROSS,DOWN",
      description =
          "For add: its place in the live picture, each from 0 to 1 (default the middle).")
  private String target = "0.5,0.5";

  @Mixin private AgentOptions agent;
  @Mixin private Output output;

  @Override
  public Integer call() throws IOException {
    if ((id == null) != (verb == Verb.LIST || verb == Verb.ADD)) {
      throw new BadInputException(
          "confirm, dismiss and set take a finding's id; list and add take none");
    }
    ApiClient api = agent.client();
    ObjectNode review =
        Json.MAPPER
            .createObjectNode()
            .put("note", note)
            .put("station", station)
            .put("same_as", sameAs);
    JsonNode reply =
        switch (verb) {
          case LIST -> api.get("/findings?limit=1000");
          case ADD ->
              api.post(
                  "/findings/"
                      + api.post("/findings", Map.of("target", ArcOptions.spot(target))).get("id"),
                  review);
          case CONFIRM -> api.post("/findings/" + id, review.put("state", "confirmed"));
          case DISMISS -> api.post("/findings/" + id, review.put("state", "dismissed"));
          case SET -> api.post("/findings/" + id, review);
        };
    return output.table(
        reply,
        "id",
        "recorded_at",
        "crack/dive",
        "crack/station",
        "crack/depth_m",
        "crack/measurement/grade",
        "crack/review/state",
        "crack/review/note");
  }
}
