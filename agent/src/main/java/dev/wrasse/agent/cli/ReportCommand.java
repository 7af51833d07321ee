package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.report.Report;
import dev.wrasse.agent.report.ReportOrder;
import dev.wrasse.agent.report.Reports;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.store.Store;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse report}. */
@Command(
    name = "report",
    description =
        "Write a printable HTML report, with CSV and JSON beside it. The agent need not be running.",
    footer = {
      "",
      "Examples:",
      "  wrasse report dive",
      "  wrasse report mission 12 --out reports",
      "  wrasse report compare 3 12",
      "  wrasse report turbine --from 2027-03-01 --to 2027-03-31"
    })
public final class ReportCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "mission|dive|turbine|compare")
  private String kind;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "ID",
      description = "The mission or dive (default the latest).")
  private @Nullable Long id;

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "The mission to compare it with.")
  private @Nullable Long other;

  @Option(
      names = "--from",
      paramLabel = "DATE",
      description = "A turbine period's first day, in UTC (default the first on record).")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "DATE", description = "Its last day.")
  private @Nullable String to;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "For the three files (default ${DEFAULT-VALUE}).")
  private Path out = Path.of("reports");

  @Mixin private AgentOptions agent;

  @Override
  public Integer call() throws IOException {
    ReportOrder order = ReportOrder.of(kind, id, other, from, to);
    Optional<SiteFile> site = agent.localSite();
    if (site.isEmpty()) {
      download(agent.client());
      return 0;
    }
    if (!Files.exists(site.get().storeFile())) {
      throw new BadInputException("no agent has run in " + site.get().dataDir() + " yet");
    }
    try (Store store = new Store(site.get().storeFile())) {
      Report report = new Reports(store, site.get()).make(order);
      for (Report.Format format : Report.Format.values()) {
        save(report.fileName(format), report.as(format));
      }
    }
    return 0;
  }

  private void download(ApiClient api) throws IOException {
    ObjectNode query =
        Json.MAPPER
            .createObjectNode()
            .put("kind", kind)
            .put("id", id)
            .put("other", other)
            .put("from", from)
            .put("to", to);
    Map<Report.Format, byte[]> files = new EnumMap<>(Report.Format.class);
    for (Report.Format format : Report.Format.values()) {
      files.put(
          format,
          api.download(ApiClient.withQuery("/report", query.put("format", format.extension()))));
    }
    String name =
        Json.MAPPER
            .readTree(files.get(Report.Format.JSON))
            .path("name")
            .asText()
            .replaceAll("[^\\w-]", "_");
    for (Map.Entry<Report.Format, byte[]> file : files.entrySet()) {
      save(name + "." + file.getKey().extension(), file.getValue());
    }
  }

  private void save(String name, byte[] content) throws IOException {
    DurableFiles.write(out.resolve(name), content);
    System.out.println(out.resolve(name));
  }
}
