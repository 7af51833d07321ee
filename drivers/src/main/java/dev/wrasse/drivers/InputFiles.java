package dev.wrasse.drivers;

import dev.wrasse.core.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The checks that every file a user names must pass. */
public final class InputFiles {
  private InputFiles() {}

  public static void requireContent(Path file) {
    requireContent(file, Long.MAX_VALUE);
  }

  public static void requireContent(Path file, long maxMegabytes) {
    if (!Files.exists(file)) {
      throw new BadInputException(file + " does not exist");
    }
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + " is not a file");
    }
    if (!Files.isReadable(file)) {
      throw new BadInputException(file + " may not be read by this user");
    }
    long bytes = file.toFile().length();
    if (bytes == 0) {
      throw new BadInputException(file + " is empty");
    }
    if (bytes / 1e6 > maxMegabytes) {
      throw new BadInputException(file + " is over the limit of " + maxMegabytes + " MB");
    }
  }
}
