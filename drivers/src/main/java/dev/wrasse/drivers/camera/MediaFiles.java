package dev.wrasse.drivers.camera;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens the pictures and videos that users bring, and says what is wrong with a bad one. */
public final class MediaFiles {
  private static final Pattern PICTURE_NAME =
      Pattern.compile("(?i)[^.].*\\.(jpe?g|png|bmp|tiff?|webp|p[pg]m)");

  private MediaFiles() {}

  /** Returns a decoder that stands on the file's first frame. */
  public static VideoDecoder open(Path file) {
    InputFiles.requireContent(file);
    try {
      VideoDecoder decoder = new VideoDecoder(new VideoSource.Recording(file), () -> false);
      boolean decoded = false;
      try {
        decoded = decoder.advance();
      } finally {
        if (!decoded) {
          decoder.close();
        }
      }
      if (!decoded) {
        throw new BadInputException(
            file
                + " has no readable frame: it is corrupt, cut short, or over "
                + VideoDecoder.MAX_PIXELS / 1_000_000
                + " megapixels");
      }
      return decoder;
    } catch (IOException e) {
      throw new BadInputException(
          file + " is corrupt, or not a picture or video (" + e.getMessage() + ")", e);
    }
  }

  public static Picture readPicture(Path file) throws IOException {
    try (VideoDecoder decoder = open(file)) {
      return decoder.picture(decoder.size());
    }
  }

  /** The pictures directly in a folder, in name order, without hidden files. */
  public static List<Path> picturesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder + " is not a folder");
    }
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> pictures =
          entries
              .filter(
                  entry ->
                      PICTURE_NAME.matcher(entry.getFileName().toString()).matches()
                          && !Files.isDirectory(entry))
              .sorted()
              .toList();
      if (pictures.isEmpty()) {
        throw new BadInputException(folder + " holds no JPEG, PNG, BMP, TIFF or WebP pictures");
      }
      return pictures;
    }
  }

  /** A file's name without its extension. */
  public static String stem(Path file) {
    return file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
  }
}
