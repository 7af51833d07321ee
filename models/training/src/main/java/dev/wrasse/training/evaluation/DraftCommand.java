package dev.wrasse.training.evaluation;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.Subcommand;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.training.data.CocoFile;
import dev.wrasse.vision.ModelChoice;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse draft}. */
@Command(
    name = "draft",
    description = "Label pictures or video with a model, as a COCO data set to correct in CVAT.",
    footer = {"", "Example:", "  wrasse draft crack dive1.mkv dive2.mkv --out labelled"})
public final class DraftCommand implements Subcommand {
  @Mixin private ModelChoice models;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Pictures, videos or folders of pictures.")
  private List<Path> inputs;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder, for images/ and annotations/.")
  private Path out;

  @Option(
      names = "--every",
      paramLabel = "S",
      description = "Seconds between the frames taken from a video (default ${DEFAULT-VALUE}).")
  private double everyS = 2;

  @Override
  public Integer call() throws IOException {
    BadInputException.requireInRange("--every", everyS, 0, 3600);
    Path annotations = out.resolve("annotations").resolve("instances_default.json");
    if (Files.exists(out.resolve("annotations")) || Files.exists(out.resolve("images"))) {
      throw new BadInputException(
          out + " already holds a data set, which may have corrections; choose another --out");
    }
    Map<String, Path> files = new TreeMap<>();
    for (Path input : inputs) {
      for (Path file : Files.isDirectory(input) ? MediaFiles.picturesIn(input) : List.of(input)) {
        MediaFiles.open(file).close();
        Path twin = files.put(MediaFiles.stem(file), file);
        if (twin != null) {
          throw new BadInputException(twin + " and " + file + " would share one name; rename one");
        }
      }
    }
    CocoFile.Writer coco = new CocoFile.Writer(models.task());
    try (OnnxModel model = models.load()) {
      for (Path file : files.values()) {
        draft(file, model, coco);
      }
    }
    DurableFiles.write(annotations, coco.toBytes());
    System.out.println(annotations);
    return 0;
  }

  private void draft(Path file, OnnxModel model, CocoFile.Writer coco) throws IOException {
    Metronome looks = new Metronome(everyS);
    try (VideoDecoder decoder = MediaFiles.open(file)) {
      int index = 0;
      do {
        if (looks.due(decoder.timeS().orElse(index / 25.0))) {
          Picture picture = decoder.picture(decoder.size());
          String name =
              MediaFiles.stem(file)
                  + (decoder.isStill() ? "" : String.format(Locale.ROOT, "_%06d", index))
                  + ".png";
          DurableFiles.write(
              out.resolve("images").resolve("default").resolve(name), Pictures.png(picture));
          coco.add(
              name,
              Pictures.resized(
                  Stills.segment(models.task(), model, picture).classes(), picture.size()));
        }
        index++;
      } while (decoder.advance());
    }
  }
}
