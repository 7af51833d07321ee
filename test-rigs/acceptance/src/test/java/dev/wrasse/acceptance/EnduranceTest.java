package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Store;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.demo.Sites;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.sim.Clips;
import dev.wrasse.sim.H264Writer;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.PseudoTerminal;
import dev.wrasse.sim.Ticker;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Dive;
import dev.wrasse.sim.rov.Fault;
import dev.wrasse.sim.rov.MavlinkPort;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Long runs, of which ./verify takes small samples. */
class EnduranceTest {
  private static final String LOCAL = "data_dir = \".\"\n[api]\nport = 0\n";

  @TempDir Path folder;

  private record Usage(long residentKb, long threads, int handles) {}

  /**
   * Every 5 s the camera hangs up, and either MAVLink drops out or the sonar's adapter is pulled.
   */
  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void memoryThreadsAndHandlesStayFlatThroughFaults() throws Exception {
    int rounds = Integer.getInteger("wrasse.soakRounds", Suite.size(0, 720));
    assumeTrue(rounds > 0, "a short soak would only show Java warming up");
    Size size = new Size(320, 180);
    DamSite site = DamSite.draw(3);
    Picture wall =
        site.photograph(Pinhole.withFieldOfView(new Size(400, 180), 80), site.standOff(1.2), 1)
            .picture();
    List<Usage> usage = new ArrayList<>();
    try (Closer closer = new Closer()) {
      Dive dive = new Dive(site.standOff(1.5), Conditions.CALM, 1);
      MavlinkPort mavlink = closer.add(new MavlinkPort(dive));
      int rtpPort = Loopback.freeRtpPort();
      RtspServer camera = closer.add(new RtspServer(rtpPort));
      H264Writer video = closer.add(H264Writer.toRtp(rtpPort, size, 5));
      Ticker ticker = closer.add(new Ticker());
      ticker.every("mavlink", 0.02, mavlink::exchange);
      ticker.every(
          "video",
          0.2,
          timeS -> video.write(Pictures.window(wall, (int) (10 * timeS) % 80, 0, size)));
      Path serial = folder.resolve("ttyUSB0");
      String toml =
          LOCAL
              + "[camera]\nsource = \"%s/x\"\n[recordings]\nbudget_mb = 20\n[dam]\nmavlink = \"%s\"\n[dam.sensors]\nping1d = \"%s\"\n"
                  .formatted(
                      Loopback.address("rtsp", camera.port()),
                      Loopback.address("udp", mavlink.port()),
                      serial);
      AgentProcess agent = closer.add(AgentProcess.start(Sites.write(folder, toml)));
      int missions = 0;
      for (int round = 0; round < rounds; round++) {
        double endS = MonotonicClock.nowS() + 5;
        try (PseudoTerminal adapter = new PseudoTerminal()) {
          Files.createSymbolicLink(serial, adapter.device());
          dive.clear(Fault.LINK_LOST);
          Suite.eventually(
              () ->
                  agent.api().get("/status").at("/dam/cracks/status").asText().equals("OK")
                      && agent.api().get("/status").at("/camera/health").asText().equals("LIVE"));
          missions += round % 6 == 0 && startsAssisted(agent.api()) ? 1 : 0;
          agent.api().download("/frame");
          Thread.sleep((long) Math.max(0, 1000 * (endS - 1.5 - MonotonicClock.nowS())));
          agent.api().post("/missions/abort", Map.of());
          usage.add(new Usage(agent.statusOf("VmRSS"), agent.statusOf("Threads"), agent.handles()));
          Files.delete(serial);
        }
        dive.inject(Fault.LINK_LOST);
        camera.hangUp();
        Thread.sleep(1500);
      }
      Suite.measured(
          "soak: %d rounds and %d missions; by quarter, the medians are %s",
          rounds,
          missions,
          IntStream.range(0, 4).mapToObj(quarter -> median(usage, quarter)).toList());
      assertThat(missions).isPositive();
    }
    assertThat(median(usage, 3).residentKb).isLessThan(median(usage, 1).residentKb * 105 / 100);
    assertThat(median(usage, 3).threads).isLessThanOrEqualTo(median(usage, 1).threads + 2);
    assertThat(median(usage, 3).handles).isLessThanOrEqualTo(median(usage, 1).handles + 2);
  }

  private static boolean startsAssisted(ApiClient api) throws IOException {
    try {
      return api.post("/missions", Map.of("mode", "assisted")).has("id");
    } catch (Refusal notYet) {
      return false;
    }
  }

  private static Usage median(List<Usage> usage, int quarter) {
    List<Usage> part = usage.subList(quarter * usage.size() / 4, (quarter + 1) * usage.size() / 4);
    ToLongFunction<ToLongFunction<Usage>> middle =
        measure -> part.stream().mapToLong(measure).sorted().toArray()[part.size() / 2];
    return new Usage(
        middle.applyAsLong(Usage::residentKb),
        middle.applyAsLong(Usage::threads),
        (int) middle.applyAsLong(Usage::handles));
  }

  /** Writes until the agent dies, and returns how many writes it acknowledged. */
  private static int writeUntilKilled(
      AgentProcess agent, Random random, IntFunction<Callable<?>> write) throws Exception {
    write.apply(0).call();
    CompletableFuture<Void> killed =
        CompletableFuture.runAsync(
            agent::kill,
            CompletableFuture.delayedExecutor(random.nextInt(400), TimeUnit.MILLISECONDS));
    for (int done = 1; ; done++) {
      try {
        write.apply(done).call();
      } catch (IOException | BadInputException dead) {
        killed.join();
        return done;
      }
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void killsLoseNoAcknowledgedFinding() throws Exception {
    Path clip = Clips.rotor(folder.resolve("any.mp4"), 100);
    Path site =
        Sites.write(
            folder,
            LOCAL
                + "[camera]\nsource = \"%s\"\n[dam]\nmavlink = \"%s\"\n"
                    .formatted(clip, Loopback.address("udpin", Loopback.freeRtpPort())));
    Random random = new Random(1);
    Map<Long, Integer> acknowledged = new HashMap<>();
    for (int kill = 0; kill < Suite.size(1, 50); kill++) {
      try (AgentProcess agent = AgentProcess.start(site)) {
        Suite.eventually(() -> agent.api().get("/status").at("/camera/analysed_age_s").isNumber());
        long id = agent.api().post("/findings", Map.of()).get("id").asLong();
        acknowledged.put(
            id,
            writeUntilKilled(
                agent,
                random,
                count ->
                    () ->
                        agent
                            .api()
                            .post("/findings/" + id, Map.of("note", String.valueOf(count + 1)))));
      }
    }
    try (Store store = new Store(folder.resolve("wrasse.db"))) {
      assertThat(acknowledged).hasSize(Suite.size(1, 50));
      for (Map.Entry<Long, Integer> entry : acknowledged.entrySet()) {
        Finding finding = store.findings().require(entry.getKey()).body();
        assertThat(Integer.parseInt(finding.crack().review().note()))
            .isBetween(entry.getValue(), entry.getValue() + 1);
        assertThat(folder.resolve(finding.pictures().get(0))).isNotEmptyFile();
      }
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void killsLoseNoAcknowledgedFlag() throws Exception {
    Path site =
        Sites.write(
            folder,
            LOCAL
                + "[camera]\nsource = \"%s\"\n[turbine]\nblades = 3\n[turbine.modbus]\nenabled = false\n"
                    .formatted(Loopback.address("udp", Loopback.freeRtpPort())));
    Random random = new Random(2);
    int kills = Suite.size(1, 50);
    for (int kill = 0; kill <= kills; kill++) {
      try (AgentProcess agent = AgentProcess.start(site)) {
        assertThat(agent.api().get("/status").at("/turbine/flag").asText())
            .isEqualTo(kill == 0 ? "UNKNOWN" : "RAISED");
        if (kill < kills) {
          agent.api().post("/turbine/cleaned", Map.of());
          // Each forcing rewrites the stored state, so that the kill may fall inside a write.
          writeUntilKilled(
              agent,
              random,
              count ->
                  () ->
                      count == 0
                          ? agent.api().post("/turbine/raise", Map.of())
                          : agent
                              .api()
                              .post("/turbine/force", Map.of("output", "clear", "label", "test")));
        }
      }
    }
  }
}
