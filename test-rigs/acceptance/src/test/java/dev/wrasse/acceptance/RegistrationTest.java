package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.dam.WallSnapshots;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.fusion.Descriptor;
import dev.wrasse.vision.fusion.Registrar;
import dev.wrasse.vision.fusion.Registration;
import dev.wrasse.vision.fusion.WallView;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RegistrationTest {
  private static final OnnxModel MODEL = Walls.model();
  private static final CrackSegmenter SEGMENTER = new CrackSegmenter(MODEL);

  @AfterAll
  static void close() {
    MODEL.close();
  }

  private static WallView read(String path) throws IOException {
    return WallView.of(MediaFiles.readPicture(Suite.realData(path)), SEGMENTER);
  }

  @ParameterizedTest
  @EnumSource(Descriptor.class)
  void realViewsRegisterWithinTwoPixels(Descriptor descriptor) throws IOException {
    WallView first = read("views/wall/img1.png");
    Registrar registrar = new Registrar(first, descriptor);
    for (int number = 2; number <= 4; number++) {
      WallView view = read("views/wall/img" + number + ".png");
      Homography truth =
          new Homography(
              Arrays.stream(
                      Files.readString(Suite.realData("views/wall/H1to" + number + "p"))
                          .strip()
                          .split("\\s+", -1))
                  .mapToDouble(Double::parseDouble)
                  .toArray());
      Registration found = registrar.register(view, null);
      assertThat(found.rejection()).isNull();
      double errorPx = Walls.meanErrorPx(found.fromFirst(), truth, first.size(), view.size());
      Suite.measured("%s, real view %d: %.2f px", descriptor, number, errorPx);
      assertThat(errorPx).isLessThan(2);
    }
  }

  @ParameterizedTest
  @EnumSource(Descriptor.class)
  void steepViewsRegisterWithinAPixelFromAWrongPose(Descriptor descriptor) {
    Pinhole camera = Pinhole.withFieldOfView(new Size(960, 540), 80);
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    int walls = Suite.size(3, 30);
    for (int seed = 0; seed < walls; seed++) {
      DamSite site = new DamSite(Walls.FACE, DamSite.draw(100 + seed).wall());
      Pose square = Walls.at(90, 1.3);
      double azimuthDeg = seed % 2 == 0 ? 30 : 150;
      Pose steep = Walls.at(azimuthDeg, 1.3);
      Pose believed =
          seed % 3 == 0
              ? Walls.at(azimuthDeg + 5, 1.3)
              : new Pose(
                  steep.positionM(),
                  steep.yawRad() + (seed % 3 == 1 ? Math.toRadians(5) : 0),
                  seed % 3 == 2 ? Math.toRadians(5) : 0,
                  0);
      Registration found =
          new Registrar(
                  WallView.of(site.photograph(camera, square, 1).picture(), SEGMENTER), descriptor)
              .register(
                  WallView.of(site.photograph(camera, steep, 2).picture(), SEGMENTER),
                  Walls.between(camera, square, believed));
      if (found.fromFirst() != null) {
        errors.accept(
            Walls.meanErrorPx(
                found.fromFirst(),
                Walls.between(camera, square, steep),
                camera.size(),
                camera.size()));
      }
    }
    Suite.measured(
        "%s, 60 degrees: %d of %d register; mean %.2f px, worst %.2f px",
        descriptor, errors.getCount(), walls, errors.getAverage(), errors.getMax());
    assertThat(errors.getCount()).isEqualTo(walls);
    assertThat(errors.getMax()).isLessThan(1);
  }

  @ParameterizedTest
  @EnumSource(Descriptor.class)
  void unrelatedPicturesAreRejectedWithAReason(Descriptor descriptor) {
    Size size = new Size(320, 240);
    for (int seed = 0; seed < Suite.size(4, 60); seed++) {
      Registration found =
          new Registrar(
                  WallView.of(WallSnapshots.draw(Split.TEST, seed, size).picture(), SEGMENTER),
                  descriptor)
              .register(
                  WallView.of(
                      WallSnapshots.draw(Split.TEST, 1000 + seed, size).picture(), SEGMENTER),
                  seed % 2 == 0 ? null : Homography.scaling(1, 1));
      assertThat(found.fromFirst()).as("seed %d", seed).isNull();
      assertThat(found.rejection()).isNotBlank();
    }
  }
}
