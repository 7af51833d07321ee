package dev.wrasse.agent.site;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.vision.Calibrator;
import java.io.IOException;
import java.nio.file.Path;

/** What {@code wrasse calibrate} writes, and {@code camera.calibration} names. */
public record LensFile(int format, Lens lens, double errorPx, int views) {
  private static final int FORMAT = 1;

  public static LensFile of(Calibrator.Result result) {
    return new LensFile(FORMAT, result.lens(), result.errorPx(), result.views());
  }

  public static LensFile read(Path file) {
    InputFiles.requireContent(file, 1);
    LensFile read;
    try {
      read =
          Json.MAPPER
              .readerFor(LensFile.class)
              .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
              .readValue(file.toFile());
      if (read == null) {
        throw new IOException("it holds only null");
      }
    } catch (IOException e) {
      throw new BadInputException(file + " is not a file from wrasse calibrate", e);
    }
    if (read.format != FORMAT) {
      throw new BadInputException(
          file + " has format " + read.format + "; this Wrasse reads " + FORMAT);
    }
    return read;
  }
}
