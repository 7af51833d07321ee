package dev.wrasse.training.data;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.Dice;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Real pictures that hold no crack and no rotor, used as negatives and as backdrops. */
public final class Photographs {
  private static final int MAX_PICTURES = 2000;
  private static final int MAX_WIDTH_PX = 960;

  private final List<Picture> pictures;

  private Photographs(List<Picture> pictures) {
    this.pictures = pictures;
  }

  public static Photographs none() {
    return new Photographs(List.of());
  }

  public static Photographs read(List<Path> folders) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path folder : folders) {
      files.addAll(MediaFiles.picturesIn(folder));
    }
    BadInputException.requireInRange(
        "the number of background pictures", files.size(), 0, MAX_PICTURES);
    List<Picture> pictures = new ArrayList<>();
    for (Path file : files) {
      pictures.add(Pictures.shrunk(MediaFiles.readPicture(file), MAX_WIDTH_PX));
    }
    return new Photographs(pictures);
  }

  public int count() {
    return pictures.size();
  }

  /** A random square of a random picture, zoomed to the given size. */
  Picture crop(Dice dice, Size size) {
    Picture picture = dice.oneOf(pictures);
    int shortSide = Math.min(picture.size().width(), picture.size().height());
    int side = Math.max(1, (int) (shortSide * dice.scale(0.25, 1)));
    int left = dice.count(0, picture.size().width() - side);
    int top = dice.count(0, picture.size().height() - side);
    return Pictures.resized(Pictures.window(picture, left, top, new Size(side, side)), size);
  }
}
