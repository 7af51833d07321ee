package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.core.picture.Size;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.sonar.Ping360;
import dev.wrasse.drivers.waterlinked.Dvl;
import dev.wrasse.sim.Loopback;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real photographs, clips, waveforms and logs. */
class RealDataTest {
  @TempDir Path out;

  /** The floors guard against regression. The goals, and which are met, are in docs/results.md. */
  @ParameterizedTest
  @CsvSource({
    "surfaces, odd, strict_f1, 0.82",
    "masonry, odd, tolerant_f1, 0.72",
    "formwork, test, tolerant_f1, 0.55",
    "concrete, odd, tolerant_f1, 0.70"
  })
  void theDefaultModelHoldsItsScoresOnRealCracks(
      String set, String part, String figure, double floor) {
    assumeTrue(Suite.size(0, 1) == 1 || set.equals("surfaces") || set.equals("formwork"));
    assertThat(
            Cli.run("evaluate", "crack", "--data", Suite.realData("cracks/" + set), "--part", part)
                .json()
                .get(figure)
                .asDouble())
        .isGreaterThanOrEqualTo(floor);
  }

  @Test
  void realClipsGiveAFullSizeMaskForEveryFrame() throws IOException {
    for (Path clip : Suite.filesIn(Suite.realData("video"), ".mp4")) {
      Path folder = out.resolve(MediaFiles.stem(clip));
      Cli.run("segment", "crack", clip, "--out", folder).succeeded();

      List<Path> masks = Suite.filesIn(folder.resolve("masks"), ".png");
      assertThat(Files.readAllLines(folder.resolve("results.jsonl")))
          .hasSameSizeAs(masks)
          .hasSizeGreaterThan(5);
      assertThat(MediaFiles.readPicture(masks.get(0)).size()).isEqualTo(new Size(1920, 1080));
    }
  }

  @Test
  void noUnderwaterPhotographGetsAFoulingGrade() throws IOException {
    for (String set : List.of("seabed", "reef", "eelgrass")) {
      Cli.run(
              "segment",
              "blade",
              Suite.realData("underwater/" + set + "/images"),
              "--out",
              out.resolve(set))
          .succeeded();

      assertThat(Files.readAllLines(out.resolve(set).resolve("results.jsonl")))
          .isNotEmpty()
          .allMatch(
              line ->
                  line.contains("\"status\":\"UNKNOWN\"")
                      && line.contains("\"coverage_percent\":null"));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {60, 37, 15})
  void aRealGeneratorsFrequencyMatchesItsEncoder(double nominalHz) throws IOException {
    for (Path file : Suite.filesIn(Suite.realData("stator/generator"), ".csv")) {
      List<String> lines = Files.readAllLines(file).subList(0, 2001);
      double referenceHz =
          lines.stream()
                  .skip(1)
                  .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[6]))
                  .average()
                  .orElseThrow()
              / (2 * Math.PI)
              * nominalHz
              / 60;
      Path head = Files.write(out.resolve("head.csv"), lines);

      Cli run =
          nominalHz == 60
              ? Cli.run("stator", head, "--json")
              : Cli.run("stator", head, "--rate", 4000 * nominalHz / 60, "--json");

      Suite.measured(
          "generator at %.0f Hz: error %.4f Hz",
          nominalHz, run.json().get("frequency_hz").asDouble() - referenceHz);
      assertThat(run.json().get("frequency_hz").asDouble()).isCloseTo(referenceHz, within(0.03));
    }
  }

  @Test
  void oscilloscopeAndLoggerExportsAreReadOrRefusedWithTheCause() {
    Map<String, Double> ratesHz =
        Map.of(
            "DS1052E",
            5e8,
            "DS1054Z-A",
            2e9,
            "DS1074Z-A",
            5e4,
            "DS1102D-A",
            1e5,
            "DS1102E-B",
            5e7,
            "DS1204B-A-original",
            1.25e5,
            "DS2072A-1",
            2e5,
            "DS4024-A",
            5e5);
    ratesHz.forEach(
        (name, rateHz) ->
            assertThat(
                    Cli.run(
                            "stator",
                            Suite.realData("stator/oscilloscopes/" + name + ".csv"),
                            "--json")
                        .json()
                        .get("rate_hz")
                        .asDouble())
                .as(name)
                .isCloseTo(rateHz, withinPercentage(0.5)));
    // An oscilloscope's own calibration signal is 1 kHz.
    assertThat(
            Cli.run("stator", Suite.realData("stator/oscilloscopes/DS2072A-1.csv"), "--json")
                .json()
                .get("frequency_hz")
                .asDouble())
        .isCloseTo(1000, within(5.0));
    Cli.run("stator", Suite.realData("stator/oscilloscopes/rs_rtp_01.Wfm.csv"))
        .isBadInput("give the sample rate with --rate");
    assertThat(
            Cli.run(
                    "stator",
                    Suite.realData("stator/marine-energy/2020224_181521_PowRaw.csv"),
                    "--json")
                .json()
                .get("frequency_hz")
                .asDouble())
        .isCloseTo(60, within(0.2));
  }

  @Test
  void logsDecodeToTheirRecordedCounts() throws IOException {
    for (Path log : Suite.filesIn(Suite.realData("rov"), ".tlog")) {
      ObjectNode recorded =
          (ObjectNode)
              Json.MAPPER
                  .readTree(log.resolveSibling(MediaFiles.stem(log) + ".counts.json").toFile())
                  .get("by_type");
      int badFrames = recorded.path("BAD_DATA").asInt();
      recorded.remove("BAD_DATA");

      JsonNode decoded = Cli.run("replay", log, "--json").json();

      assertThat(Json.MAPPER.convertValue(decoded.get("messages"), Map.class))
          .as(log.toString())
          .isEqualTo(Json.MAPPER.convertValue(recorded, Map.class));
      assertThat(decoded.get("bad_frames").asInt()).as(log.toString()).isEqualTo(badFrames);
    }
  }

  @Test
  void aRealPing360CaptureAndTheDvlMakersSamplesParse() throws Exception {
    Path samples = Suite.realData("rov/third-party/no-licence");
    List<Reading> pings =
        playedTo(
            samples.resolve("ping360-device-data.bin"),
            99,
            (endpoint, readings) -> new Ping360(200, false, 1500).start(endpoint, readings));
    assertThat(pings).hasSize(99);
    assertThat(((Reading.Ping) pings.get(0)).bearingRad()).isCloseTo(Math.PI / 200, within(1e-9));

    List<Reading> serial = playedTo(samples.resolve("dvl-serial.txt"), 7, Dvl::start);
    assertThat(((Reading.Velocity) serial.get(0)).forwardRightDownMps())
        .isEqualTo(new Vector3D(0.12, -0.4, 2));
    assertThat(serial.stream().map(reading -> ((Reading.Velocity) reading).valid()))
        .contains(true, false);
    assertThat(playedTo(samples.resolve("dvl-tcp.jsonl"), 1, Dvl::start))
        .singleElement()
        .matches(reading -> ((Reading.Velocity) reading).valid());
  }

  private static List<Reading> playedTo(
      Path capture, int expected, BiFunction<Endpoint, Consumer<Reading>, Sensor> driver)
      throws Exception {
    List<Reading> readings = new CopyOnWriteArrayList<>();
    try (ServerSocket server = new ServerSocket(0, 1, Loopback.HOST);
        Sensor sensor =
            driver.apply(
                Endpoint.parse(Loopback.address("tcp", server.getLocalPort())), readings::add);
        Socket device = server.accept()) {
      device.getOutputStream().write(Files.readAllBytes(capture));
      Suite.eventually(() -> readings.size() >= expected);
    }
    return readings;
  }
}
