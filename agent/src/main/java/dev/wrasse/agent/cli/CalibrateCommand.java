package dev.wrasse.agent.cli;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.site.LensFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.vision.Calibrator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse calibrate}. */
@Command(
    name = "calibrate",
    description = "Calibrate the camera from in-water pictures or video of a checkerboard.",
    footer = {"", "Example:", "  wrasse calibrate board.mp4 --board 9x6"})
public final class CalibrateCommand implements Callable<Integer> {
  /** Neighbouring video frames show the same view, and finding a board is slow. */
  private static final double VIDEO_STEP_S = 0.5;

  @Parameters(paramLabel = "INPUT", description = "A folder of pictures, or a video.")
  private Path input;

  @Option(
      names = "--board",
      required = true,
      paramLabel = "COLUMNSxROWS",
      description = "Inner corners, such as 9x6.")
  private String board;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "For the site file's camera.calibration (default ${DEFAULT-VALUE}).")
  private Path out = Path.of("lens.json");

  @Mixin private Output output;

  record Result(
      String file, String size, double focalPx, double fieldOfViewDeg, double errorPx, int views) {}

  @Override
  public Integer call() throws IOException {
    Matcher corners = Pattern.compile("(\\d{1,3}) *[xX,] *(\\d{1,3})").matcher(board);
    if (!corners.matches()) {
      throw new BadInputException(
          "--board is the inner corners each way, such as 9x6, not '" + board + "'");
    }
    Calibrator calibrator =
        new Calibrator(Integer.parseInt(corners.group(1)), Integer.parseInt(corners.group(2)));
    for (Path file : Files.isDirectory(input) ? MediaFiles.picturesIn(input) : List.of(input)) {
      try (VideoDecoder decoder = MediaFiles.open(file)) {
        Metronome looks = new Metronome(VIDEO_STEP_S);
        int index = 0;
        do {
          if (looks.due(decoder.timeS().orElse(index++ / 25.0))) {
            calibrator.add(decoder.picture(decoder.size()));
          }
        } while (decoder.advance());
      }
    }
    Calibrator.Result result = calibrator.solve();
    Json.save(out, LensFile.of(result));
    Lens lens = result.lens();
    double fieldOfViewRad = Vector3D.angle(lens.ray(new Spot(0, 0.5)), lens.ray(new Spot(1, 0.5)));
    return output.print(
        new Result(
            out.toString(),
            lens.pinhole().size().toString(),
            lens.pinhole().focalPx(),
            Math.toDegrees(fieldOfViewRad),
            result.errorPx(),
            result.views()));
  }
}
