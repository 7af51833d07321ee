package dev.wrasse.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.dam.WallSnapshots;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.vision.ModelCard;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site's route from its own pictures to its own model. */
class SiteLabelsTest {
  private static final Size SIZE = new Size(160, 128);

  @TempDir Path folder;

  private Path pictures(String... names) throws IOException {
    for (int i = 0; i < names.length; i++) {
      LabelledPicture wall = WallSnapshots.draw(Split.TEST, i + 1, SIZE);
      DurableFiles.write(
          folder.resolve("set/images/" + names[i] + ".png"), Pictures.png(wall.picture()));
      DurableFiles.write(
          folder.resolve("set/masks/" + names[i] + ".png"), Pictures.png(wall.labels()));
    }
    return folder.resolve("set");
  }

  private static List<String> names(Path set, LabelledSet.Part part) throws IOException {
    return new LabelledSet(Task.CRACK, set).pictures(part).stream().map(MediaFiles::stem).toList();
  }

  @Test
  void aDraftReadsBackAsTheModelsOwnAnswerAndFineTunes() throws IOException {
    Path draft = folder.resolve("draft");
    Cli.run("draft", "crack", pictures("a", "b", "c").resolve("images"), "--out", draft)
        .succeeded();
    assertThat(
            Cli.run("evaluate", "crack", "--data", draft, "--worst", folder.resolve("worst.jpg"))
                .json()
                .get("strict_f1")
                .asDouble())
        .isEqualTo(1);
    assertThat(MediaFiles.readPicture(folder.resolve("worst.jpg")).size().width()).isEqualTo(1920);
    Cli.run("draft", "crack", folder.resolve("set/images"), "--out", draft)
        .isBadInput("may have corrections");

    Path model =
        Path.of(
            Cli.run(
                    "train",
                    "crack",
                    "--data",
                    draft,
                    "--out",
                    folder.resolve("run"),
                    "--steps",
                    3,
                    "--crop",
                    64)
                .succeeded()
                .out()
                .strip());
    Cli.run(
            "evaluate",
            "crack",
            "--model",
            model,
            "--data",
            draft,
            "--part",
            "val",
            "--record",
            "site")
        .succeeded();
    ModelCard card = ModelCard.check(model).orElseThrow();
    assertThat(card.training())
        .hasSizeGreaterThan(1)
        .last()
        .matches(run -> run.data().endsWith("2 labelled pictures"));
    assertThat(card.scores()).containsOnlyKeys("site");
    assertThat(folder.resolve("run/curves.svg")).isNotEmptyFile();
  }

  @Test
  void oneVideosFramesStayTogetherUnlessATableSaysOtherwise() throws IOException {
    Path set =
        pictures("dive1_000010", "dive1_000020", "dive2_000010", "dive2_000020", "dive2_000030");
    assertThat(names(set, LabelledSet.Part.VAL)).containsExactly("dive1_000010", "dive1_000020");
    Files.writeString(
        set.resolve("split.csv"),
        "\uFEFFOur split\r\n\r\nSet;File\r\nTest;DIVE1_000010.PNG\r\n\"train\";\"dive1_000020\"\r\n");
    assertThatThrownBy(() -> names(set, LabelledSet.Part.TEST))
        .hasMessageContaining("dive2_000010.png,train");
    Files.writeString(
        set.resolve("split.csv"),
        "dive2_000010,train\ndive2_000020\ttrain\n dive2_000030 , Training\n",
        StandardOpenOption.APPEND);
    assertThat(names(set, LabelledSet.Part.TEST)).containsExactly("dive1_000010");
  }

  static String coco(String segmentation, String label) {
    return """
        {"categories": [{"id": 7, "name": "%s"}], "images": [{"id": 1, "file_name": "a.png", "width": 160, "height": 128}],
         "annotations": [{"id": 1, "image_id": 1, "category_id": 7, "segmentation": %s}]}"""
        .formatted(label, segmentation);
  }

  private Mask cocoMask(String segmentation, String label) throws IOException {
    Path set = pictures("a");
    DurableFiles.write(
        set.resolve("annotations/instances_default.json"),
        coco(segmentation, label).getBytes(UTF_8));
    LabelledSet read = new LabelledSet(Task.CRACK, set);
    return read.read(read.pictures(LabelledSet.Part.ALL).get(0)).labels();
  }

  @Test
  void cocoPolygonsAndBothKindsOfRunLengthGiveTheSameMask() throws IOException {
    Mask polygon = cocoMask("[[1, 2, 3, 2, 3, 5, 1, 5]]", "Cracks");
    assertThat(polygon.histogram()[CrackClass.CRACK]).isEqualTo(6);
    assertThat(cocoMask("{\"counts\": [130, 3, 125, 3, 20219]}", "crack").values())
        .isEqualTo(polygon.values());
    assertThat(cocoMask("{\"counts\": \"R43m30ncc0\"}", "crack").values())
        .isEqualTo(polygon.values());
    assertThatThrownBy(() -> cocoMask("[]", "crack")).hasMessageContaining("only a box");
    assertThatThrownBy(() -> cocoMask("[[1, 2, 3, 2, 3, 5]]", "spall"))
        .hasMessageContaining("the label 'spall'");
  }

  @Test
  void aSixteenBitMaskKeepsItsIdsAndAColouredOneIsRefused() throws IOException {
    BufferedImage deep = new BufferedImage(2, 1, BufferedImage.TYPE_USHORT_GRAY);
    deep.getRaster().setSample(1, 0, 0, 1);
    javax.imageio.ImageIO.write(deep, "png", folder.resolve("deep.png").toFile());
    assertThat(
            LabelledSet.readMask(Task.CRACK, folder.resolve("deep.png"), new Size(2, 1)).values())
        .containsExactly(0, 1);
    Path red =
        Files.write(
            folder.resolve("red.png"),
            Pictures.png(new Picture(new Size(1, 1), new byte[] {0, 0, (byte) 255})));
    assertThatThrownBy(() -> LabelledSet.readMask(Task.CRACK, red, new Size(1, 1)))
        .hasMessageContaining("grey PNG");
  }
}
