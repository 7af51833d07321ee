package dev.wrasse.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.site.LensFile;
import dev.wrasse.agent.site.MissionOrder;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.drivers.camera.VideoSource;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.sim.rov.Payload;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.vision.ModelCard;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Seeded mutations of each kind of file and request that Wrasse parses. Any outcome will do but a
 * crash or a hang.
 */
class FuzzTest {
  private static final List<String> SPLINTERS =
      List.of(
          "",
          "-1",
          "0",
          "1e999",
          "99999999999",
          "null",
          "\"\"",
          "[]",
          "{}",
          "[[",
          "\n",
          ",",
          "true",
          "nan",
          "\0",
          "é");

  @TempDir Path folder;

  interface Parser {
    void parse(String text) throws Exception;
  }

  private static String mutated(String text, Random random) {
    List<MatchResult> tokens =
        Pattern.compile("\"[^\"]*\"|[\\w.]+|\\S").matcher(text).results().toList();
    MatchResult token = tokens.get(random.nextInt(tokens.size()));
    String replacement =
        random.nextInt(4) == 0
            ? tokens.get(random.nextInt(tokens.size())).group()
            : SPLINTERS.get(random.nextInt(SPLINTERS.size()));
    String once =
        text.substring(0, token.start())
            + replacement
            + (random.nextInt(30) == 0 ? "" : text.substring(token.end()));
    return random.nextInt(3) == 0 && !once.isBlank() ? mutated(once, random) : once;
  }

  static void fuzz(String sound, Parser parser) throws Exception {
    parser.parse(sound);
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < Suite.size(200, 5000); trial++) {
      String text = mutated(sound, random);
      try {
        parser.parse(text);
      } catch (BadInputException | Refusal | InvalidPathException expected) {
        refused++;
      } catch (RuntimeException | IOException e) {
        throw new AssertionError(e + " from " + text, e);
      }
    }
    assertThat(refused).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"dam", "turbine"})
  void siteFiles(String job) throws Exception {
    String site =
        (SiteFile.template("site") + SiteFile.template(job))
            .replace("# blades", "blades")
            .replaceAll("#.*", "");
    fuzz(site, text -> SiteFile.read(Files.writeString(folder.resolve("site.toml"), text)));
  }

  @Test
  void addresses() throws Exception {
    fuzz("udpin://127.0.0.1:14551", Endpoint::parse);
    fuzz(
        "rtsp://user:word@127.0.0.1:8554/main",
        text -> assertThat(VideoSource.parse(text).name()).isNotNull());
  }

  @Test
  void lensesAndCards() throws Exception {
    fuzz(
        Json.write(new LensFile(1, Lens.ideal(Payload.CAMERA), 0.2, 12)),
        text ->
            LensFile.read(Files.writeString(folder.resolve("lens.json"), text))
                .lens()
                .ray(Spot.CENTRE));
    Path model = Files.write(folder.resolve("a.onnx"), new byte[1]);
    fuzz(
        new String(
            ModelCard.of(
                    new byte[1],
                    "crack-edge",
                    1,
                    List.of(new ModelCard.Run("wrasse train", 1, "scenes", 2)))
                .toBytes(),
            UTF_8),
        text -> {
          Files.writeString(ModelCard.fileFor(model), text);
          ModelCard.check(model).orElseThrow().withScores("a", Map.of());
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[1, 2, 3, 2, 3, 5, 1, 5]]",
        "{\"counts\": [130, 3, 125, 3, 20219]}",
        "{\"counts\": \"R43m30ncc0\"}"
      })
  void labels(String segmentation) throws Exception {
    DurableFiles.write(
        folder.resolve("images/a.png"),
        Pictures.png(new Picture(new Size(160, 128), new byte[3 * 160 * 128])));
    Path annotations =
        Files.createDirectory(folder.resolve("annotations")).resolve("instances_default.json");
    Path split = folder.resolve("split.csv");
    Parser both =
        text -> {
          Files.writeString(text.contains("train") ? split : annotations, text);
          LabelledSet set = new LabelledSet(Task.CRACK, folder);
          set.pictures(LabelledSet.Part.TRAIN);
          set.read(set.pictures(LabelledSet.Part.ALL).get(0));
        };
    fuzz(SiteLabelsTest.coco(segmentation, "crack"), both);
    both.parse(SiteLabelsTest.coco(segmentation, "crack"));
    fuzz("file,split\na.png,train\nb.png,train\n", both);
  }

  @Test
  void missionOrders() throws Exception {
    MissionOrder defaults = SiteFile.damDefaults().mission();
    String order =
        """
        {"mode": "guided", "radius_m": 1.5, "views": 3, "target": {"across": 0.5, "down": 0.5}, "target_m": [1, 2, 3], "name": "a",
         "blocked": [{"from_deg": 60, "to_deg": 70}], "keep_outs": [{"along_m": 2, "out_m": 0, "down_m": 1, "radius_m": 0.8}]}""";
    fuzz(
        order,
        text -> {
          try {
            JsonNode body = Json.MAPPER.readTree(text);
            if (body.isObject()) {
              defaults.with(body).toRequest();
            }
          } catch (JsonProcessingException notJson) {
            throw new BadInputException("not JSON", notJson);
          }
        });
  }

  @Test
  void oversizedInputIsRefusedInLittleMemory() throws Exception {
    byte[] png = Pictures.png(new Mask(new Size(8, 8), new byte[64]));
    CRC32 sum = new CRC32();
    sum.update(ByteBuffer.wrap(png).putInt(16, 30_000).putInt(20, 30_000).array(), 12, 17);
    Path picture =
        Files.write(
            folder.resolve("huge.png"),
            ByteBuffer.wrap(png).putInt(29, (int) sum.getValue()).array());
    Path line = folder.resolve("line.csv");
    try (RandomAccessFile sparse = new RandomAccessFile(line.toFile(), "rw")) {
      sparse.setLength(2_000_000_000);
    }
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("fuse", picture, "--out", folder),
            List.of("stator", line),
            List.of("run", "--config", line))) {
      assertThat(
              Cli.spawn(List.of(), "-Xmx64m", folder.resolve("log"), command.toArray()).waitFor())
          .as(Files.readString(folder.resolve("log")))
          .isEqualTo(2);
    }
    assertThatThrownBy(() -> LabelledSet.readMask(Task.CRACK, picture, new Size(8, 8)))
        .isInstanceOf(BadInputException.class);
  }
}
