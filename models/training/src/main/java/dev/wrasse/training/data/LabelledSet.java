package dev.wrasse.training.data;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A site's own pictures: a folder with {@code images/}, and either {@code masks/NAME.png} or one
 * COCO file in {@code annotations/}. An optional {@code split.csv} says which are held out.
 */
public final class LabelledSet {
  private static final int MAX_PICTURES = 100_000;

  private final Task task;
  private final Path folder;
  private final @Nullable CocoFile coco;
  private final List<Path> pictures;

  /** {@code EVEN} and {@code ODD} go by place in name order, from 0. */
  public enum Part {
    ALL,
    EVEN,
    ODD,
    TRAIN,
    VAL,
    TEST
  }

  public LabelledSet(Task task, Path folder) throws IOException {
    this.task = task;
    this.folder = folder;
    coco = Files.isDirectory(folder.resolve("annotations")) ? CocoFile.read(task, folder) : null;
    pictures = coco != null ? coco.pictures() : MediaFiles.picturesIn(folder.resolve("images"));
    BadInputException.requireInRange("the number of pictures", pictures.size(), 1, MAX_PICTURES);
  }

  public Path folder() {
    return folder;
  }

  public boolean hasLabels() {
    return coco != null || Files.isDirectory(folder.resolve("masks"));
  }

  public List<Path> pictures(Part part) throws IOException {
    return switch (part) {
      case ALL -> pictures;
      case EVEN, ODD ->
          IntStream.range(0, pictures.size())
              .filter(index -> (index % 2 == 0) == (part == Part.EVEN))
              .mapToObj(pictures::get)
              .toList();
      case TRAIN, VAL, TEST -> {
        Map<Path, Part> parts = Splits.of(folder, pictures);
        yield pictures.stream().filter(picture -> parts.get(picture) == part).toList();
      }
    };
  }

  public LabelledPicture read(Path file) throws IOException {
    Picture picture = MediaFiles.readPicture(file);
    return new LabelledPicture(
        picture,
        coco != null
            ? coco.maskOf(file, picture.size())
            : readMask(
                task,
                folder.resolve("masks").resolve(MediaFiles.stem(file) + ".png"),
                picture.size()));
  }

  /** Class ids. In a crack mask, white also means crack. */
  public static Mask readMask(Task task, Path file, Size size) throws IOException {
    InputFiles.requireContent(file, 200);
    // Opened as any picture first, which refuses one that is too large before memory is spent on
    // it.
    try (VideoDecoder decoder = MediaFiles.open(file)) {
      if (!decoder.size().equals(size)) {
        throw new BadInputException(file + " is " + decoder.size() + " but its picture is " + size);
      }
    }
    Mask mask =
        Pictures.decodeMask(Files.readAllBytes(file))
            .filter(read -> read.size().equals(size))
            .orElseThrow(() -> notIds(task, file));
    byte[] ids = mask.values();
    for (int pixel = 0; pixel < ids.length; pixel++) {
      ids[pixel] = task == Task.CRACK && ids[pixel] == (byte) 255 ? CrackClass.CRACK : ids[pixel];
      if (ids[pixel] < 0 || ids[pixel] >= task.classes()) {
        throw notIds(task, file);
      }
    }
    return mask;
  }

  private static BadInputException notIds(Task task, Path file) {
    return new BadInputException(
        file
            + " must be a grey PNG, with class ids from 0 to "
            + (task.classes() - 1)
            + (task == Task.CRACK ? " or white for cracks" : ""));
  }
}
