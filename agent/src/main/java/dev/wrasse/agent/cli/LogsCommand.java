package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.logs.LogFiles;
import dev.wrasse.agent.logs.LogQuery;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code wrasse logs}. */
@Command(
    name = "logs",
    description =
        "Show an agent's log. With -f, follow it through cuts and restarts, with no line lost or repeated.",
    footer = {
      "",
      "Example:",
      "  wrasse logs -f --level warn --component camera,mavlink --url http://HOST:8090 --token-file token"
    })
public final class LogsCommand implements Callable<Integer> {
  @Option(
      names = {"-f", "--follow"},
      description = "Keep going until Ctrl-C.")
  private boolean follows;

  @Option(
      names = {"-n", "--lines"},
      description = "How many to start with (default ${DEFAULT-VALUE}).")
  private int lines = 50;

  @Option(
      names = "--level",
      paramLabel = "debug|info|warn|error",
      description = "The least to show.")
  private @Nullable String level;

  @Option(
      names = "--component",
      paramLabel = "NAME,...",
      description = "The word before the colon, such as camera or dam.")
  private @Nullable String components;

  @Option(names = "--json", description = "Print a JSON object on each line.")
  private boolean json;

  @Mixin private AgentOptions agent;

  @Override
  public Integer call() throws IOException, InterruptedException {
    LogQuery first = LogQuery.of(null, lines, level, components);
    Optional<SiteFile> site = agent.localSite();
    if (site.isPresent() && !follows) {
      Path folder = site.get().dataDir().resolve("logs");
      if (!Files.isDirectory(folder)) {
        throw new BadInputException("no agent has run in " + site.get().dataDir() + " yet");
      }
      print(new LogFiles(folder).read(first));
      return 0;
    }
    Long cursor = null;
    boolean cut = false;
    do {
      try {
        LogFiles.Page page = fetch(cursor);
        cut = false;
        print(page);
        cursor = page.cursor();
      } catch (IOException e) {
        if (!follows) {
          throw e;
        } else if (!cut) {
          System.err.println("wrasse: " + Worker.describe(e) + "; trying again");
        }
        cut = true;
        Thread.sleep(500);
      }
    } while (follows && !System.out.checkError() && !Thread.currentThread().isInterrupted());
    return 0;
  }

  private LogFiles.Page fetch(@Nullable Long after) throws IOException {
    ObjectNode query =
        Json.MAPPER
            .createObjectNode()
            .put("after", after)
            .put("lines", lines)
            .put("level", level)
            .put("component", components)
            .put("wait_s", 5);
    return Json.MAPPER.readValue(
        agent.client().download(ApiClient.withQuery("/logs", query)), LogFiles.Page.class);
  }

  private void print(LogFiles.Page page) {
    if (page.lost()) {
      System.err.println("wrasse: older lines were rotated away during the cut");
    }
    page.events().forEach(event -> System.out.println(json ? Json.write(event) : event.line()));
  }
}
