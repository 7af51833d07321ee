package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.wrasse.agent.site.LensFile;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Water;
import dev.wrasse.sim.H264Writer;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrationTest {
  private static final Lens TRUTH =
      new Lens(new Pinhole(new Size(640, 360), 400), 9, -5, List.of(-0.12, 0.02, 0.0, 0.0, 0.0));
  private static final double SQUARE_M = 0.05;
  private static final int SUBSAMPLES = 2;
  private static final List<Vector3D> RAYS =
      IntStream.range(0, 640 * 360 * SUBSAMPLES * SUBSAMPLES)
          .mapToObj(
              i ->
                  TRUTH.ray(
                      new Spot(
                          (i % (640 * SUBSAMPLES) + 0.5) / 640 / SUBSAMPLES,
                          (Math.floorDiv(i, 640 * SUBSAMPLES) + 0.5) / 360 / SUBSAMPLES)))
          .toList();

  @TempDir Path folder;

  /** A board of 10 by 7 squares, traced through the true lens and seen through reservoir water. */
  private static Picture photograph(Pose board, long seed) {
    Rotation attitude = board.attitude();
    Vector3D normal = attitude.applyTo(Vector3D.PLUS_I);
    Vector3D across = attitude.applyTo(Vector3D.PLUS_J);
    Vector3D down = attitude.applyTo(Vector3D.PLUS_K);
    int[] sums = new int[640 * 360];
    for (int i = 0; i < RAYS.size(); i++) {
      Vector3D onBoard =
          RAYS.get(i)
              .scalarMultiply(board.positionM().dotProduct(normal) / RAYS.get(i).dotProduct(normal))
              .subtract(board.positionM());
      int column = (int) Math.floor(onBoard.dotProduct(across) / SQUARE_M + 5);
      int row = (int) Math.floor(onBoard.dotProduct(down) / SQUARE_M + 3.5);
      boolean black = column >= 0 && column < 10 && row >= 0 && row < 7 && (column + row) % 2 == 0;
      sums[i / (640 * SUBSAMPLES) / SUBSAMPLES * 640 + i % (640 * SUBSAMPLES) / SUBSAMPLES] +=
          black ? 30 : 220;
    }
    byte[] bgr = new byte[3 * sums.length];
    IntStream.range(0, bgr.length)
        .forEach(i -> bgr[i] = (byte) (sums[i / 3] / SUBSAMPLES / SUBSAMPLES));
    return Water.RESERVOIR
        .photograph(
            Canvas.of(new Picture(new Size(640, 360), bgr), 1), Split.TEST.textures(), 1, seed)
        .picture();
  }

  private static List<Picture> boards(double tiltRad) {
    Dice dice = new Dice(1);
    return Stream.generate(
            () ->
                photograph(
                    new Pose(
                        new Vector3D(dice.between(0.7, 0.9), dice.around(0.3), dice.around(0.08)),
                        dice.around(tiltRad),
                        dice.around(tiltRad),
                        dice.around(0.2)),
                    dice.seed()))
        .limit(14)
        .toList();
  }

  @Test
  void aVideoOfABoardGivesBackTheLens() throws IOException {
    try (H264Writer video =
        H264Writer.toFile(folder.resolve("board.mp4"), new Size(640, 360), 2, 2_000_000)) {
      for (Picture picture : boards(0.6)) {
        video.write(picture);
      }
    }

    Cli.run(
            "calibrate",
            folder.resolve("board.mp4"),
            "--board",
            "9x6",
            "--out",
            folder.resolve("lens.json"))
        .succeeded();

    Lens found = LensFile.read(folder.resolve("lens.json")).lens();
    double worstDeg =
        Stream.of(Spot.CENTRE, new Spot(0.15, 0.2), new Spot(0.85, 0.8))
            .mapToDouble(spot -> Math.toDegrees(Vector3D.angle(found.ray(spot), TRUTH.ray(spot))))
            .max()
            .orElseThrow();
    Suite.measured(
        "calibration: focal %.1f px for 400, rays within %.2f degrees",
        found.pinhole().focalPx(), worstDeg);
    assertThat(found.pinhole().focalPx()).isCloseTo(400, withinPercentage(1));
    assertThat(worstDeg).isLessThan(0.5);
  }

  @Test
  void boardsThatAreNeverTiltedAreRefused() throws IOException {
    List<Picture> flat = boards(0);
    for (int view = 0; view < flat.size(); view++) {
      Files.write(folder.resolve(view + ".png"), Pictures.png(flat.get(view)));
    }

    Cli.run("calibrate", folder, "--board", "9x6", "--out", folder.resolve("lens.json"))
        .isBadInput("tilt the board");
    Cli.run("calibrate", folder, "--board", "10x7", "--out", folder.resolve("lens.json"))
        .isBadInput("count inner corners");
  }
}
