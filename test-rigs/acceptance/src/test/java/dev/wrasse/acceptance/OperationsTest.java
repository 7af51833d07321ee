package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import dev.wrasse.demo.Sites;
import dev.wrasse.demo.Station;
import dev.wrasse.sim.Clips;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.RovRig;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a field engineer does: set up, check, follow the log, and run under systemd. */
class OperationsTest {
  @TempDir Path folder;

  /** The site that init writes, moved to free ports. */
  private Path initialised(String job) throws IOException {
    Path site = folder.resolve(job).resolve("site.toml");
    String printed = Cli.run("init", job, "--config", site, "--data-dir", ".").succeeded().out();
    assertThat(printed)
        .contains(
            "http://127.0.0.1:8090/#token="
                + Files.readString(site.resolveSibling("token")).strip());
    Cli.run("init", job, "--config", site).isBadInput("exists already");
    return Files.writeString(
        site,
        Files.readString(site)
            .replace("8090", "" + Loopback.freeTcpPort())
            .replace("5020", "" + Loopback.freeTcpPort())
            .replace("5600", "" + Loopback.freeRtpPort())
            .replace("14551", "" + Loopback.freeRtpPort()));
  }

  @Test
  void openApiDescribesExactlyWhatTheTwoJobsServe() throws Exception {
    Set<String> served = new HashSet<>();
    JsonNode spec = null;
    for (String job : List.of("dam", "turbine")) {
      try (Station station = new Station(folder.resolve(job), Files.readString(initialised(job)))) {
        station
            .endpoints()
            .forEach(
                endpoint -> served.add(job + " " + endpoint.replace('<', '{').replace('>', '}')));
        spec = new YAMLMapper().readTree(station.api().download("/openapi.yaml"));
        assertThatThrownBy(() -> station.api().download("/files/findings/..%2Ftoken"))
            .isInstanceOf(BadInputException.class);
      }
    }
    Set<String> described = new HashSet<>();
    spec.get("paths")
        .properties()
        .forEach(
            path ->
                path.getValue()
                    .properties()
                    .forEach(
                        method ->
                            Stream.of("dam", "turbine")
                                .filter(
                                    job ->
                                        method
                                            .getValue()
                                            .at("/tags/0")
                                            .asText()
                                            .matches("both|" + job))
                                .forEach(
                                    job ->
                                        described.add(
                                            job
                                                + " "
                                                + method.getKey().toUpperCase(Locale.ROOT)
                                                + " "
                                                + path.getKey()))));
    assertThat(described).containsExactlyInAnyOrderElementsOf(served);
    for (JsonNode reference : spec.findValues("$ref")) {
      assertThat(spec.at(reference.asText().substring(1))).as(reference.asText()).isNotEmpty();
    }
  }

  @Test
  void doctorNamesEachSilentDeviceAndItsBundleHoldsNoSecret() throws Exception {
    try (RovRig rov = new RovRig(DamSite.draw(3), Conditions.CALM)) {
      Path site =
          Sites.write(
              folder,
              Sites.dam(rov).replace(rov.dvlAddress(), folder.resolve("no-adapter").toString())
                  + "# password=hunter2\n");
      Cli doctor =
          Cli.run("doctor", "--config", site, "--json", "--bundle", folder.resolve("support.zip"));
      assertThat(doctor.status()).isEqualTo(1);
      List<JsonNode> checks =
          Json.read(doctor.out(), JsonNode.class).get("checks").valueStream().toList();
      assertThat(checks)
          .map(check -> check.get("name").asText())
          .contains("camera", "mavlink", "ping1d", "ping360", "model", "provider", "disk", "clock");
      assertThat(checks.stream().filter(check -> check.get("result").asText().equals("FAIL")))
          .singleElement()
          .asString()
          .contains("dvl", "[dam.sensors]");
      try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("support.zip"))) {
        assertThat(Files.readString(zip.getPath("site.json")))
            .contains("no-adapter")
            .doesNotContain("hunter2");
      }
    }
  }

  @Test
  void theLogTailLosesAndRepeatsNothingThroughCuts() throws Exception {
    try (Station station =
            new Station(folder.resolve("turbine"), Files.readString(initialised("turbine")));
        Tether tether = new Tether(station.api().address().getPort(), 256_000)) {
      Path out = folder.resolve("tail.txt");
      Process tail =
          Cli.spawn(
              out,
              "logs",
              "-f",
              "--level",
              "warn",
              "--component",
              "acceptance",
              "--url",
              tether.address(),
              "--token-file",
              station.siteFile().resolveSibling("token"));
      try {
        Callable<List<String>> numbers =
            () ->
                Files.readAllLines(out).stream()
                    .filter(line -> line.contains("acceptance: line "))
                    .map(line -> line.replaceFirst(".* ", ""))
                    .toList();
        Logger log = LoggerFactory.getLogger(OperationsTest.class);
        int written = 0;
        log.warn("line {}", written++);
        Suite.eventually(() -> !numbers.call().isEmpty());
        for (int phase = 0; phase < 2 * Suite.size(1, 3); phase++) {
          tether.cut(phase % 2 == 0);
          for (int tenth = 0; tenth < (phase % 2 == 0 ? Suite.size(20, 100) : 10); tenth++) {
            log.warn("line {}", written++);
            Thread.sleep(100);
          }
        }
        List<String> expected = IntStream.range(0, written).mapToObj(String::valueOf).toList();
        Suite.eventually(() -> numbers.call().size() >= expected.size());
        assertThat(numbers.call()).isEqualTo(expected);
        assertThat(out).content().contains("trying again");
      } finally {
        tail.destroyForcibly();
      }
      assertThat(
              Cli.run(
                      "logs",
                      "--config",
                      station.siteFile(),
                      "-n",
                      1,
                      "--component",
                      "acceptance",
                      "--json")
                  .json()
                  .get("message")
                  .asText())
          .startsWith("line ");
    }
  }

  /** strace lists every address that the process names, and also what it tells systemd. */
  @Test
  void theAgentCallsOnlyWhatItsSiteFileNamesAndFeedsTheWatchdog() throws Exception {
    int mavlinkPort = Loopback.freeRtpPort();
    int dvlPort = Loopback.freeTcpPort();
    Path site =
        Sites.write(
            folder,
            "data_dir = \".\"\n[api]\nport = 0\n[camera]\nsource = \"%s\"\n[dam]\nmavlink = \"%s\"\n[dam.sensors]\ndvl = \"%s\"\n"
                .formatted(
                    Clips.rotor(folder.resolve("any.mp4"), 25),
                    Loopback.address("udp", mavlinkPort),
                    Loopback.address("tcp", dvlPort)));
    Path trace = folder.resolve("trace");
    try (AgentProcess agent =
        AgentProcess.start(
            site,
            "strace",
            "-f",
            "--seccomp-bpf",
            "-e",
            "trace=connect,sendto,sendmsg,sendmmsg",
            "-o",
            trace.toString(),
            "-E",
            "NOTIFY_SOCKET=" + folder.resolve("notify"))) {
      Suite.eventually(
          () ->
              agent.api().get("/status").at("/camera/analysed_age_s").isNumber()
                  && Files.readString(trace, StandardCharsets.ISO_8859_1).contains("WATCHDOG=1"));
    }
    String calls = Files.readString(trace, StandardCharsets.ISO_8859_1);
    assertThat(calls).contains("READY=1", "sun_path=\"" + folder.resolve("notify"));
    assertThat(
            Pattern.compile("AF_INET6?, sin6?_port=htons\\((\\d+)\\)[^\"]*\"(?:::ffff:)?([^\"]+)\"")
                .matcher(calls)
                .results()
                .map(call -> call.group(2) + ":" + call.group(1)))
        .containsOnly("127.0.0.1:" + mavlinkPort, "127.0.0.1:" + dvlPort);
  }

  @Test
  void everyCommandHasAnExampleAndIsCompleted() throws Exception {
    Path script =
        Files.writeString(folder.resolve("complete"), Cli.run("completion").succeeded().out());
    Cli completed =
        Cli.program(
            "bash",
            "-c",
            "source "
                + script
                + "; COMP_WORDS=(wrasse init tu); COMP_CWORD=2; COMP_LINE='wrasse init tu'; _complete_wrasse 2>/dev/null; echo ${COMPREPLY[@]}");
    assertThat(completed.out().strip()).isEqualTo("turbine");
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z]+)  ")
            .matcher(Cli.run("--help").out())
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(commands)
        .hasSizeGreaterThan(20)
        .allSatisfy(
            command ->
                assertThat(Cli.run(command, "--help").out()).as(command).contains("Example"));
  }
}
