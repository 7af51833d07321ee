package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.demo.Sites;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.dam.WallSnapshots;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.sim.H264Writer;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Payload;
import dev.wrasse.sim.turbine.TurbineRig;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  @TempDir Path folder;

  private static Picture wall(Size size) {
    DamSite site = DamSite.draw(3);
    return site.photograph(Pinhole.withFieldOfView(size, 80), site.standOff(1.3), 1).picture();
  }

  private Path clipOf(String name, IntFunction<Picture> frames) throws IOException {
    try (H264Writer video =
        H264Writer.toFile(folder.resolve(name), frames.apply(0).size(), 25, 4_000_000)) {
      for (int frame = 0; frame < 6; frame++) {
        video.write(frames.apply(frame));
      }
    }
    return folder.resolve(name);
  }

  private List<JsonNode> results(String out) throws IOException {
    return Files.readAllLines(folder.resolve(out).resolve("results.jsonl")).stream()
        .map(line -> Json.read(line, JsonNode.class))
        .toList();
  }

  @Test
  void planPrintsTheContractsShape() {
    JsonNode plan =
        Cli.run("plan", "--radius", 2, "--views", 3, "--from-deg", 45, "--to-deg", 135, "--json")
            .json();

    assertThat(plan.get("viewpoints").valueStream().map(view -> view.get("azimuth_deg").asDouble()))
        .containsExactly(45.0, 90.0, 135.0);
    assertThat(plan.at("/viewpoints/0/x_m").asDouble()).isCloseTo(Math.sqrt(2), within(1e-5));
    assertThat(plan.get("path"))
        .hasSizeGreaterThan(60)
        .allSatisfy(
            point ->
                assertThat(Math.hypot(point.get("x_m").asDouble(), point.get("y_m").asDouble()))
                    .isCloseTo(2, within(1e-5)));
    Cli.run("plan", "--views", 2).isBadInput("from 3 to 15");
    Cli.run("plan", "--radius", "far").isBadInput("--radius");
    Cli.run("plan", "--blocked", "60").isBadInput("--blocked takes 2 numbers");
  }

  @Test
  void statorPrintsTheContractsShapeAndGuessesNothing() throws IOException {
    Path file =
        Files.write(
            folder.resolve("current.csv"),
            IntStream.range(0, 860)
                .mapToObj(i -> String.valueOf(Math.sin(2 * Math.PI * 15 * i / 860)))
                .toList());

    JsonNode full =
        Cli.run("stator", file, "--rate", 860, "--pole-pairs", 8, "--exposure", "1/90", "--json")
            .json();

    assertThat(
            Stream.of("frequency_hz", "rpm", "blur_deg", "level")
                .mapToDouble(key -> full.get(key).asDouble())
                .toArray())
        .containsExactly(new double[] {15, 112.5, 7.5, 3}, within(0.001));
    assertThat(Cli.run("stator", file, "--rate", 860, "--json").json().get("rpm").isNull())
        .isTrue();
    Cli.run("stator", file, "--rate", 860, "--columns", "Ib").isBadInput("has no column Ib");
  }

  @Test
  void aFolderIsSegmentedAtEachPicturesOwnSizeDespiteOneBadFile() throws IOException {
    Path pictures = Files.createDirectory(folder.resolve("dive 1: 100%d"));
    Files.write(pictures.resolve("wide.JPG"), Pictures.jpeg(wall(new Size(1001, 563))));
    Files.write(
        pictures.resolve("dark.png"), Pictures.png(new Picture(new Size(3, 2), new byte[18])));
    Files.writeString(pictures.resolve("broken.png"), "not a picture");
    Files.writeString(pictures.resolve("._wide.JPG"), "a Mac's metadata");

    Cli.run("segment", "crack", pictures, "--out", folder.resolve("out")).isBadInput("broken.png");

    assertThat(results("out"))
        .extracting(line -> line.get("status").asText() + " " + line.get("reason").asText())
        .containsExactly("UNKNOWN UNREADABLE", "UNKNOWN DARK", "OK null");
    assertThat(results("out").get(2).get("findings")).isNotEmpty();
    assertThat(MediaFiles.readPicture(folder.resolve("out/masks/wide.png")).size())
        .isEqualTo(new Size(1001, 563));
    assertThat(folder.resolve("out/overlays/wide.jpg")).isNotEmptyFile();
  }

  @Test
  void fuseGivesTheContractsShapeAndMillimetresOnlyWithALensAndARange() throws IOException {
    DamSite site = new DamSite(Walls.FACE, DamSite.draw(3).wall());
    List<Object> command = new ArrayList<>(List.of("fuse", "--out", folder));
    for (int azimuthDeg : List.of(90, 70, 110)) {
      command.add(
          Files.write(
              folder.resolve(azimuthDeg + ".png"),
              Pictures.png(
                  site.photograph(Payload.CAMERA, Walls.at(azimuthDeg, 1.3), azimuthDeg)
                      .picture())));
    }
    command.add(
        Files.write(
            folder.resolve("other.png"),
            Pictures.png(WallSnapshots.draw(Split.TEST, 1, Payload.CAMERA.size()).picture())));
    assertThat(Cli.run(command.toArray()).succeeded().out())
        .contains("other.png is rejected", "3 of 4 views", " px");
    JsonNode views = Json.MAPPER.readTree(folder.resolve("fusion.json").toFile()).get("views");
    Homography found =
        new Homography(
            views
                .at("/1/homography")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .mapToDouble(JsonNode::asDouble)
                .toArray());
    assertThat(
            Walls.meanErrorPx(
                found,
                Walls.between(Payload.CAMERA, Walls.at(90, 1.3), Walls.at(70, 1.3)),
                Payload.CAMERA.size(),
                Payload.CAMERA.size()))
        .isLessThan(1);
    assertThat(views.at("/3/homography").isNull()).isTrue();
    int[] classes =
        Pictures.decodeMask(Files.readAllBytes(folder.resolve("mask.png")))
            .orElseThrow()
            .histogram();
    assertThat(IntStream.range(0, 256).filter(id -> classes[id] > 0)).containsExactly(0, 1, 3);

    command.addAll(List.of("--range", 1.3));
    Cli.run(command.toArray()).isBadInput("--range needs --calibration");
    command.addAll(
        List.of("--calibration", Sites.write(folder, "lens.json").resolveSibling("lens.json")));
    assertThat(Cli.run(command.toArray()).succeeded().out()).contains(" mm");
  }

  @Test
  void acceptanceFailsWithoutAGpuAndRunsThePaperModels() {
    assumeTrue(!Inference.build().providers().contains("cuda"));
    Cli run = Cli.run("acceptance", "--out", folder, "--frames", 2);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out().lines())
        .hasSize(4)
        .allMatch(line -> line.startsWith("FAIL") && line.contains("fell back to the CPU"));
  }

  @Test
  void aRotorClipGivesALineForEveryFrameAndBenchTimesIt() throws IOException {
    RotorScene scene =
        TurbineRig.scene(3, List.of(0.5f, 0.5f, 0.5f), Framing.whole(TurbineRig.PICTURE));
    Path clip = clipOf("rotor.mp4", frame -> scene.frame(20 * frame, 6, frame).picture());

    Cli.run("segment", "blade", clip, "--out", folder.resolve("out")).succeeded();
    JsonNode bench = Cli.run("bench", "blade", clip, "--frames", 20, "--json").json();

    assertThat(results("out"))
        .hasSize(6)
        .allMatch(
            line ->
                line.get("status").asText().equals("OK")
                    && line.get("coverage_percent").asDouble() > 20);
    assertThat(bench.get("input_size").asText()).isEqualTo("480x480");
    assertThat(Path.of(bench.get("model").asText())).isRegularFile();
    assertThat(bench.get("stages").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "decode_ms", "scale_ms", "entropy_ms", "inference_ms", "findings_ms");
    assertThat(bench.get("fps").asDouble()).isPositive();
  }

  @Test
  void missingEmptyAndCorruptFilesGetOneLineAndExitTwo() throws IOException {
    Path out = folder.resolve("out");
    byte[] noise = new byte[5000];
    new Random(1).nextBytes(noise);
    Map<String, Path> files =
        Map.of(
            "does not exist",
            folder.resolve("missing.mp4"),
            "is empty",
            Files.createFile(folder.resolve("empty.jpg")),
            "noise.bin",
            Files.write(folder.resolve("noise.bin"), noise));

    files.forEach(
        (cause, file) -> {
          Cli.run("segment", "crack", file, "--out", out).isBadInput(cause);
          Cli.run("bench", "blade", file).isBadInput(cause);
          Cli.run("stator", file).isBadInput(cause);
          Cli.run("replay", file).isBadInput(cause);
          Cli.run("run", "--config", file).isBadInput(cause);
          Cli.run("calibrate", file, "--board", "9x6").isBadInput(cause);
          Cli.run("evaluate", "crack", "--model", file).isBadInput(file.toString());
        });
    assertThat(out).doesNotExist();
  }

  @Test
  void halfAPictureOrClipIsNotTakenForAWholeOne() throws IOException {
    Picture wall = wall(new Size(640, 360));
    for (var whole :
        Map.of(
                "a.jpg",
                Pictures.jpeg(wall),
                "a.png",
                Pictures.png(wall),
                "b.mp4",
                Files.readAllBytes(clipOf("a.mp4", frame -> wall)))
            .entrySet()) {
      Path cut =
          Files.write(
              folder.resolve(whole.getKey()),
              Arrays.copyOf(whole.getValue(), whole.getValue().length / 2));

      Cli.run("segment", "crack", cut, "--out", folder.resolve("out")).isBadInput("corrupt");
    }
  }

  @Test
  void segmentNeverOverwritesSomeoneElsesMasks() throws IOException {
    Path label =
        Files.writeString(
            Files.createDirectory(folder.resolve("masks")).resolve("a.png"), "a day's labelling");

    Cli.run(
            "segment",
            "crack",
            Files.write(folder.resolve("a.jpg"), Pictures.jpeg(wall(new Size(64, 64)))),
            "--out",
            folder)
        .isBadInput("would be overwritten");

    assertThat(label).hasContent("a day's labelling");
  }
}
