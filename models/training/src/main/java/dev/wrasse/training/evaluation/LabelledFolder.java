package dev.wrasse.training.evaluation;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A folder with {@code images/} and, under the same names, {@code masks/*.png}. */
public record LabelledFolder(Task task, Path folder) {
  /** Files by their place in name order, from 0. Tune on the even ones and publish the odd. */
  public enum Half {
    ALL,
    EVEN,
    ODD
  }

  public List<Path> pictures(Half half) throws IOException {
    List<Path> all = MediaFiles.picturesIn(folder.resolve("images"));
    return IntStream.range(0, all.size())
        .filter(index -> half == Half.ALL || (index % 2 == 0) == (half == Half.EVEN))
        .mapToObj(all::get)
        .toList();
  }

  /** Class ids. In a crack mask, white also means crack. */
  public Mask truthFor(Path picture, Size size) throws IOException {
    Path file = folder.resolve("masks").resolve(MediaFiles.stem(picture) + ".png");
    Picture grey = MediaFiles.readPicture(file);
    if (!grey.size().equals(size)) {
      throw new BadInputException(file + " is " + grey.size() + " but its picture is " + size);
    }
    byte[] ids = new byte[size.pixels()];
    for (int pixel = 0; pixel < ids.length; pixel++) {
      int value = Byte.toUnsignedInt(grey.bgr()[3 * pixel]);
      ids[pixel] = task == Task.CRACK && value == 255 ? CrackClass.CRACK : (byte) value;
      if (ids[pixel] < 0
          || ids[pixel] >= task.classes()
          || grey.bgr()[3 * pixel] != grey.bgr()[3 * pixel + 1]
          || grey.bgr()[3 * pixel] != grey.bgr()[3 * pixel + 2]) {
        throw new BadInputException(
            file
                + " must be grey, with class ids from 0 to "
                + (task.classes() - 1)
                + (task == Task.CRACK ? " or white for cracks" : ""));
      }
    }
    return new Mask(size, ids);
  }
}
