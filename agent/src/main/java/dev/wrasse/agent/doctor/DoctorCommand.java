package dev.wrasse.agent.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.Main;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.logs.LogEvent;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.DurableFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code wrasse doctor}. */
@Command(
    name = "doctor",
    description =
        "Check the site file, each device, the model, the disk and the clock. Exits 1 if any check fails.",
    footer = {"", "Example:", "  wrasse doctor --config site.toml --bundle support.zip"})
public final class DoctorCommand implements Callable<Integer> {
  @Option(
      names = "--config",
      paramLabel = "SITE.toml",
      description = "The site file (default ${DEFAULT-VALUE}).")
  private Path config = Path.of("site.toml");

  @Option(
      names = "--bundle",
      paramLabel = "FILE.zip",
      description =
          "Also write the results, the site file and the logs. It holds no token, password or picture.")
  private @Nullable Path bundle;

  @Option(
      names = "--runtime",
      description = "Check only ONNX Runtime's version and providers. It needs no site file.")
  private boolean runtimeOnly;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (runtimeOnly) {
      return print(List.of(HostChecks.runtime()));
    }
    SiteFile file = SiteFile.read(config);
    JsonNode status = statusOf(file);
    List<Check> checks =
        new ArrayList<>(
            List.of(
                new Check(
                    "site",
                    Check.Result.OK,
                    config + (status == null ? "; no agent is running" : "; its agent is running"),
                    null),
                HostChecks.disk(file),
                HostChecks.clock(Instant.now())));
    checks.addAll(HostChecks.model(file));
    checks.addAll(new DeviceChecks(file).all(status));
    if (bundle != null) {
      DurableFiles.write(bundle, bundleOf(file, checks, status));
    }
    return print(checks);
  }

  private int print(List<Check> checks) {
    System.out.println(
        json
            ? Json.write(Map.of("checks", checks))
            : checks.stream()
                .map(
                    check ->
                        "%-4s  %-12s %s%s"
                            .formatted(
                                check.result(),
                                check.name(),
                                check.found(),
                                check.fix() == null ? "" : "\n      fix: " + check.fix()))
                .collect(Collectors.joining("\n")));
    return checks.stream().anyMatch(check -> check.result() == Check.Result.FAIL) ? 1 : 0;
  }

  private static @Nullable JsonNode statusOf(SiteFile file) {
    try {
      return ApiClient.local(file.dataDir()).get("/status");
    } catch (IOException | BadInputException notRunning) {
      return null;
    }
  }

  private static byte[] bundleOf(SiteFile file, List<Check> checks, @Nullable JsonNode status)
      throws IOException {
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("checks.json", Json.pretty(checks));
    // The settings as they were read, since comments may hold old passwords and an address may hide
    // one anywhere.
    ObjectNode site = Json.MAPPER.valueToTree(file.site());
    site.withObjectProperty("camera").put("source", file.camera().name());
    texts.put("site.json", Json.pretty(site));
    texts.put("status.json", String.valueOf(status));
    texts.put(
        "host.txt",
        Stream.of("os.name", "os.version", "os.arch", "java.version")
                .map(key -> key + " " + System.getProperty(key) + "\n")
                .collect(Collectors.joining())
            + Main.VERSION
            + "\n");
    for (String name : List.of("wrasse.log", "wrasse.1.log")) {
      Path log = file.dataDir().resolve("logs").resolve(name);
      if (Files.exists(log)) {
        texts.put(name, new String(Files.readAllBytes(log), UTF_8));
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> text : texts.entrySet()) {
        zip.putNextEntry(new ZipEntry(text.getKey()));
        zip.write(LogEvent.withoutSecrets(text.getValue()).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
