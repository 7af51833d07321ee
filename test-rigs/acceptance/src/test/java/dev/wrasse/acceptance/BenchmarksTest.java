package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Closer;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.logs.LogEvent;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.turbine.Dated;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Cover;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.picture.Size;
import dev.wrasse.demo.Sites;
import dev.wrasse.demo.Station;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.sim.Clips;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.Ticker;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Dive;
import dev.wrasse.sim.rov.MavlinkPort;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import dev.wrasse.vision.fusion.Descriptor;
import dev.wrasse.vision.fusion.Fusion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.javacv.FFmpegFrameGrabber;
import org.bytedeco.javacv.FFmpegFrameRecorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.event.Level;

/**
 * Timings for docs/results.md, under ./verify --full. They assert that the work was done, never how
 * fast.
 */
@EnabledIfSystemProperty(named = "wrasse.full", matches = "true")
class BenchmarksTest {
  @TempDir Path folder;

  private static double quantile(List<Double> values, double share) {
    return values.stream().sorted().toList().get((int) (share * (values.size() - 1)));
  }

  private static <T> T timed(String what, Callable<T> work) throws Exception {
    double startS = MonotonicClock.nowS();
    T result = work.call();
    Suite.measured("%s: %.2f s", what, MonotonicClock.nowS() - startS);
    return result;
  }

  @Test
  void threeSmallViewsAreSegmentedAndFused() {
    Pinhole camera = Pinhole.withFieldOfView(new Size(256, 256), 50);
    List<Double> timesMs = new ArrayList<>();
    try (OnnxModel model =
        new OnnxModel(
            Task.CRACK,
            Task.CRACK.modelFile("edge"),
            Inference.forUser(Inference.Provider.CPU, Inference.PIPELINE_RUNS))) {
      for (int seed = 0; seed < 10; seed++) {
        DamSite site = new DamSite(Walls.FACE, DamSite.draw(100 + seed).wall());
        List<Fusion.Source> views =
            Stream.of(90, 70, 110)
                .map(
                    azimuthDeg ->
                        new Fusion.Source(
                            site.photograph(camera, Walls.at(azimuthDeg, 1), azimuthDeg).picture(),
                            null))
                .toList();
        for (int run = 0; run < 20; run++) {
          double startS = MonotonicClock.nowS();
          assertThat(Fusion.of(views, new CrackSegmenter(model), Descriptor.SIFT).placed())
              .hasSize(3);
          timesMs.add(1000 * (MonotonicClock.nowS() - startS));
        }
      }
    }
    Suite.measured("three 256x256 views: median %.1f ms", quantile(timesMs, 0.5));
  }

  /**
   * From a frame's last packet leaving the sender to its overlay reaching a console, while it is
   * recorded.
   */
  @ParameterizedTest
  @EnumSource(Task.class)
  void liveAt25FramesASecond(Task task) throws Exception {
    boolean dam = task == Task.CRACK;
    Path clip =
        dam
            ? Clips.wall(folder.resolve("clip.ts"), 100)
            : Clips.rotor(folder.resolve("clip.ts"), 100);
    int port = Loopback.freeRtpPort();
    try (Closer closer = new Closer()) {
      MavlinkPort mavlink =
          closer.add(new MavlinkPort(new Dive(DamSite.draw(3).standOff(1.5), Conditions.CALM, 1)));
      closer.add(new Ticker()).every("mavlink", 0.02, mavlink::exchange);
      String job =
          dam
              ? "[dam]\nmavlink = \"" + Loopback.address("udp", mavlink.port()) + "\"\n"
              : "[turbine]\nblades = 3\n[turbine.modbus]\nenabled = false\n";
      String site = "data_dir = \".\"\n[api]\nport = 0\n[camera]\nsource = \"%s\"\n" + job;
      for (int start = 0; start < 2; start++) {
        timed(
            task + ", start to first result",
            () -> {
              try (AgentProcess agent =
                  AgentProcess.start(Sites.write(folder, site.formatted(clip)))) {
                Suite.eventually(
                    () -> agent.api().get("/status").at("/camera/analysed_age_s").isNumber());
                return agent;
              }
            });
      }
      AgentProcess agent =
          closer.add(
              AgentProcess.start(
                  Sites.write(folder, site.formatted(Loopback.address("udp", port)))));
      List<Double> sentS = new CopyOnWriteArrayList<>();
      Thread.sleep(1500);
      CompletableFuture<Void> sending =
          CompletableFuture.runAsync(() -> send(clip, port, 8, sentS));
      Suite.eventually(() -> sentS.size() > 150);
      agent
          .api()
          .post(dam ? "/missions" : "/turbine/record", dam ? Map.of("mode", "assisted") : Map.of());
      List<Double> latenciesMs = watch(agent.api(), sentS);
      JsonNode status = agent.api().get("/status");
      sending.join();
      assertThat(status.hasNonNull("recording")).isTrue();
      // Or frames could not be matched to the times that they were sent.
      Thread.sleep(500);
      assertThat(agent.api().get("/status").at("/camera/frames").asInt())
          .isBetween(sentS.size() - 2, sentS.size());
      Suite.measured(
          "%s live: packet to console median %.0f ms, p99 %.0f ms; %d of %d frames skipped; peak resident %d MB",
          task,
          quantile(latenciesMs, 0.5),
          quantile(latenciesMs, 0.99),
          status.at("/camera/dropped").asInt(),
          status.at("/camera/frames").asInt(),
          agent.statusOf("VmHWM") / 1000);
    }
  }

  private static List<Double> watch(ApiClient api, List<Double> sentS) throws Exception {
    List<Double> latenciesMs = new ArrayList<>();
    for (int sequence = 0; sentS.size() < 750; ) {
      URLConnection request =
          api.address().resolve("/api/frame?after=" + sequence).toURL().openConnection();
      request.setRequestProperty("Authorization", api.token().asHeader());
      request.getInputStream().readAllBytes();
      boolean waited = sequence > 0;
      sequence = request.getHeaderFieldInt("Wrasse-Frame", 0);
      if (waited) {
        latenciesMs.add(1000 * (MonotonicClock.nowS() - sentS.get(sequence - 2)));
      }
    }
    return latenciesMs;
  }

  /** Sends a clip's own packets, so that encoding takes nothing from the agent. */
  private static void send(Path clip, int port, int loops, List<Double> sentS) {
    try (FFmpegFrameGrabber file = new FFmpegFrameGrabber(clip.toFile());
        FFmpegFrameRecorder rtp =
            new FFmpegFrameRecorder(Loopback.address("rtp", port) + "?localaddr=127.0.0.1", 0)) {
      file.start();
      rtp.setFormat("rtp");
      rtp.setImageWidth(file.getImageWidth());
      rtp.setImageHeight(file.getImageHeight());
      rtp.setInterleaved(false);
      rtp.start(file.getFormatContext());
      List<AVPacket> packets = new ArrayList<>();
      for (AVPacket packet = file.grabPacket(); packet != null; packet = file.grabPacket()) {
        packets.add(org.bytedeco.ffmpeg.global.avcodec.av_packet_clone(packet));
      }

      double startS = MonotonicClock.nowS();
      long ticks = packets.get(1).dts() - packets.get(0).dts();
      for (int frame = 0; frame < loops * packets.size(); frame++) {
        LockSupport.parkNanos((long) (1e9 * (startS + frame / 25.0 - MonotonicClock.nowS())));
        rtp.recordPacket(
            org.bytedeco
                .ffmpeg
                .global
                .avcodec
                .av_packet_clone(packets.get(frame % packets.size()))
                .pts(frame * ticks)
                .dts(frame * ticks));
        sentS.add(MonotonicClock.nowS());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {36, 365})
  void aTurbinesHistory(int days) throws Exception {
    Path site =
        Sites.write(
            folder,
            "data_dir = \".\"\n[api]\nport = 0\n[camera]\nsource = \"%s\"\n[turbine]\nblades = 3\n[turbine.modbus]\nenabled = false\n"
                .formatted(Loopback.address("udp", Loopback.freeRtpPort())));
    Cover cover = new Cover(10, 5, 15);
    Assessment assessment =
        new Assessment(
            cover,
            Collections.nCopies(
                3, new Assessment.Blade(cover, List.of(1.0, 2.0, 3.0, 4.0, 5.0), 1.0)),
            Assessment.Identity.TRACKED,
            1500);
    try (Store store = new Store(folder.resolve("wrasse.db"))) {
      store.atomically(
          connection -> {
            for (int step = 0; step < 96 * days; step++) {
              Dated.table(store).add(new Dated(Instant.EPOCH.plusSeconds(900L * step), assessment));
            }
            return store;
          });
    }
    Files.write(
        Files.createDirectory(folder.resolve("logs")).resolve("wrasse.jsonl"),
        IntStream.range(1, 200 * days)
            .mapToObj(
                seq ->
                    Json.write(
                        new LogEvent(
                            seq,
                            Instant.EPOCH,
                            Level.INFO,
                            "turbine",
                            "assessment",
                            Map.of("flag", "CLEAR"))))
            .toList());
    for (String command : List.of("report turbine --out " + folder, "logs --level error")) {
      assertThat(
              timed(
                  days + " days, " + command.substring(0, command.indexOf(" -")),
                  () ->
                      Cli.spawn(
                              folder.resolve("log"),
                              (Object[]) (command + " --config " + site).split(" ", -1))
                          .waitFor()))
          .isZero();
    }
    try (Station station = new Station(folder, Files.readString(site))) {
      for (String path :
          List.of(
              "/status",
              "/assessments?limit=1000",
              "/logs?after=0",
              "/metrics",
              "/report?kind=turbine")) {
        assertThat(timed(days + " days, GET " + path, () -> station.api().download(path)))
            .isNotEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 3840})
  void stills(int widthPx) throws Exception {
    Pinhole camera = Pinhole.withFieldOfView(new Size(widthPx, widthPx * 9 / 16), 80);
    DamSite site = new DamSite(Walls.FACE, DamSite.draw(3).wall());
    List<Object> fuse = new ArrayList<>(List.of("fuse", "--out", folder.resolve("fused")));
    for (int azimuthDeg : List.of(90, 70, 110)) {
      fuse.add(
          Files.write(
              folder.resolve(azimuthDeg + ".jpg"),
              Pictures.jpeg(
                  site.photograph(camera, Walls.at(azimuthDeg, 1.3), azimuthDeg).picture())));
    }
    assertThat(
            timed(
                widthPx + " px, fuse three",
                () -> Cli.spawn(folder.resolve("log"), fuse.toArray()).waitFor()))
        .isZero();
    assertThat(folder.resolve("log")).content().contains("3 of 3 views");
    assertThat(
            timed(
                widthPx + " px, segment one",
                () ->
                    Cli.spawn(
                            folder.resolve("log"),
                            "segment",
                            "crack",
                            folder.resolve("90.jpg"),
                            "--out",
                            folder.resolve("out"))
                        .waitFor()))
        .isZero();
  }
}
