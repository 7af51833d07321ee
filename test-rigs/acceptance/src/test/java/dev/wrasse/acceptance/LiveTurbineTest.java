package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.api.Token;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.demo.Sites;
import dev.wrasse.demo.Station;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.turbine.TurbineRig;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole agent as a process of its own, read by mbpoll and through Mosquitto. */
class LiveTurbineTest {
  private static final int FLAG = 2;
  private static final int STATUS = 3;
  private static final int REASON = 4;
  private static final int WORST_COVER = 6;
  private static final int UNKNOWN = 65_535;

  @TempDir Path folder;

  private final Closer closer = new Closer();
  private int modbusPort;
  private Path site;

  @AfterEach
  void stop() {
    closer.close();
  }

  private Cli mbpoll(int unit, int address, Object... rest) throws Exception {
    return Cli.program(
        Stream.concat(
                Stream.of(
                    "mbpoll", "-1", "-0", "-p", modbusPort, "-a", unit, "-r", address, "127.0.0.1"),
                Arrays.stream(rest))
            .toArray());
  }

  private int register(int address) throws Exception {
    Matcher value =
        Pattern.compile("\\[" + address + "]:\\s+(\\d+)").matcher(mbpoll(1, address).out());
    return value.find() ? Integer.parseInt(value.group(1)) : -1;
  }

  private void becomes(int address, int value) {
    Suite.eventually(() -> register(address) == value);
  }

  private Process startAgent() throws IOException {
    Files.deleteIfExists(folder.resolve("address"));
    Process agent = Cli.spawn(folder.resolve("agent.log"), "run", "--config", site);
    closer.add(() -> agent.destroyForcibly().waitFor());
    Suite.eventually(() -> Files.exists(folder.resolve("address")));
    return agent;
  }

  private Cli turbine(Object... arguments) {
    return Cli.run(
        Stream.concat(Stream.of("turbine", "--config", site), Arrays.stream(arguments)).toArray());
  }

  @Test
  void fromCommissioningToCleaningThroughAPowerCutAndABrokerOutage() throws Exception {
    TurbineRig rig =
        closer.add(
            new TurbineRig(
                TurbineRig.scene(3, List.of(0.15f, 0.55f, 0f), Framing.whole(TurbineRig.PICTURE)),
                13));
    Mosquitto broker = closer.add(new Mosquitto(Files.createDirectory(folder.resolve("broker"))));
    broker.start();
    // A durable session, so that the broker keeps events for this reader while it is away.
    broker.subscribe("-t", "farm/t1/events", "-c", "-i", "reader", "-q", 1, "-E").succeeded();
    modbusPort = Loopback.freeTcpPort();
    Files.writeString(folder.resolve("password"), Mosquitto.PASSWORD + "\n");
    site =
        Files.writeString(
            folder.resolve("site.toml"),
            Sites.turbine(rig, 3, modbusPort)
                + """
        [turbine.mqtt]
        url = "ssl://127.0.0.1:%d"
        topic = "farm/t1"
        ca_file = "broker/broker.pem"
        username = "turbine"
        password_file = "password"
        """
                    .formatted(broker.port));
    Process agent = startAgent();

    aNewSiteIsUncommissionedAndReadsNothingAsZero();
    Suite.eventually(() -> broker.retained("farm/t1/online").equals("true"));
    broker.close();
    Suite.eventually(() -> turbine("samples").status() == 0);
    turbine("accept").succeeded();
    becomes(FLAG, 2);
    Suite.eventually(() -> register(WORST_COVER) > 400 && register(WORST_COVER) < 1000);
    assertThat(metrics())
        .contains("wrasse_flag_raised 1.0", "wrasse_blade_cover_percent{blade=\"3\"}");

    agent.destroyForcibly().waitFor();
    rig.setCameraFault(picture -> new Picture(picture.size(), new byte[picture.bgr().length]));
    agent = startAgent();
    assertThat(register(FLAG)).as("latched through the power cut").isEqualTo(2);
    becomes(REASON, 5);
    assertThat(List.of(register(STATUS), register(FLAG), register(WORST_COVER)))
        .as("in the dark")
        .containsExactly(2, 2, UNKNOWN);
    assertThat(metrics()).contains("wrasse_worst_cover_percent NaN");
    assertThat(register(11)).as("the stator still speaks").isCloseTo(1300, within(5));

    broker.start();
    Suite.eventually(() -> broker.retained("farm/t1/state").contains("\"flag\":\"RAISED\""));
    assertThat(
            broker.subscribe("-t", "farm/t1/events", "-c", "-i", "reader", "-q", 1, "-W", 3).out())
        .containsSubsequence(
            "\"event\":\"commissioned\"", "\"event\":\"flag\",\"flag\":\"RAISED\"");

    theControllerAndTheEngineerActOnIt();
    agent.destroyForcibly().waitFor();
    Suite.eventually(() -> broker.retained("farm/t1/online").equals("false"));
    assertThat(Files.readString(folder.resolve("agent.log")))
        .doesNotContain(Mosquitto.PASSWORD, Files.readString(folder.resolve("token")).strip());
  }

  private void aNewSiteIsUncommissionedAndReadsNothingAsZero() throws Exception {
    assertThat(turbine("accept").err()).contains("look at the overlays");
    assertThat(List.of(register(STATUS), register(FLAG), register(WORST_COVER)))
        .containsExactly(3, UNKNOWN, UNKNOWN);
    for (int unit : List.of(0, 1, 255)) {
      assertThat(mbpoll(unit, 0, "-t", 3, "-c", 11).succeeded().out())
          .contains("[10]:")
          .doesNotContainPattern("\\[[0-9]]:\\s+0\\s");
    }
    assertThat(mbpoll(1, 40).out()).contains("Illegal data address");
    int beat = register(1);
    Suite.eventually(() -> register(1) > beat);
  }

  private void theControllerAndTheEngineerActOnIt() throws Exception {
    mbpoll(1, 100, 3).succeeded();
    assertThat(register(FLAG)).as("acknowledged").isEqualTo(3);
    turbine("force", "--output", "clear").isBadInput("label");
    turbine("force", "--output", "clear", "--seconds", 3, "--label", "loop check").succeeded();
    assertThat(List.of(register(FLAG), register(STATUS))).containsExactly(1, 4);
    becomes(FLAG, 3);
    turbine("cleaned").succeeded();
    assertThat(register(FLAG)).isEqualTo(UNKNOWN);
    mbpoll(1, 100, 2).succeeded();
    mbpoll(1, 100, 1).succeeded();
    assertThat(register(FLAG)).isEqualTo(2);
    assertThat(mbpoll(1, 100, 9).out()).contains("Illegal data value");
    assertThat(mbpoll(1, FLAG, 1).out()).contains("Illegal data address");
  }

  private String metrics() throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(ApiClient.local(folder).address().resolve("/api/metrics"))
            .header("Authorization", Token.read(Token.readOnlyFileIn(folder)).asHeader())
            .build();
    return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
  }

  @Test
  void byDefaultNoClientMayWriteAndALongUnknownIsAnAlarm() throws Exception {
    modbusPort = Loopback.freeTcpPort();
    closer.add(
        new Station(
            folder,
            """
        api.port = 0
        camera.source = "%s"
        [turbine]
        blades = 3
        window_s = 1
        flag.unknown_alarm_s = 3
        modbus.port = %d
        """
                .formatted(Loopback.address("udp", Loopback.freeRtpPort()), modbusPort)));

    assertThat(mbpoll(1, 100, 1).out()).contains("Illegal function");
    assertThat(register(FLAG)).isEqualTo(UNKNOWN);
    becomes(REASON, 3);
    becomes(5, 2);
    assertThat(register(12)).as("rpm with no stator").isEqualTo(UNKNOWN);
  }

  @Test
  void aBrokerThatIsNotTheOneTrustedIsToldNothing() throws Exception {
    Mosquitto broker = closer.add(new Mosquitto(Files.createDirectory(folder.resolve("broker"))));
    Path otherAuthority = new Mosquitto(Files.createDirectory(folder.resolve("other"))).certificate;
    broker.start();
    closer.add(
        new Station(
            folder,
            """
        api.port = 0
        camera.source = "%s"
        [turbine]
        blades = 3
        modbus.enabled = false
        mqtt = { url = "ssl://127.0.0.1:%d", topic = "t", ca_file = "%s", username = "turbine", password_file = "%s" }
        """
                .formatted(
                    Loopback.address("udp", Loopback.freeRtpPort()),
                    broker.port,
                    otherAuthority,
                    Files.writeString(folder.resolve("password"), Mosquitto.PASSWORD))));

    Suite.eventually(
        () -> Files.readString(folder.resolve("wrasse-data/logs/wrasse.jsonl")).contains("PKIX"));
    assertThat(broker.retained("t/online")).isNotEqualTo("true");
  }
}
