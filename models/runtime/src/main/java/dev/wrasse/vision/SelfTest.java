package dev.wrasse.vision;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Checks that a GPU, in half precision, still sees what the CPU sees in a known picture. */
final class SelfTest {
  /** Of the pixels that either calls anything but background. */
  private static final double MIN_AGREEMENT = 0.95;

  private SelfTest() {}

  static ModelInput input(Task task, Size size) throws IOException {
    try (InputStream file =
            requireNonNull(SelfTest.class.getResourceAsStream("self-test-" + task.id() + ".jpg"));
        PointerScope scope = new PointerScope()) {
      Picture picture =
          Pictures.resized(
              Mats.toPicture(imdecode(new Mat(file.readAllBytes()), IMREAD_COLOR)), size);
      return task == Task.CRACK
          ? ModelInput.single(picture)
          : ModelInput.fused(picture, picture, picture, EntropyWeighting.DEFAULT);
    }
  }

  /** The CPU's output is worked out once for each model, and stored. */
  static Mask reference(Task task, Path model, String modelHash, Path cache) throws IOException {
    Path stored = Files.createDirectories(cache).resolve(modelHash + "-cpu.png");
    Optional<Mask> known =
        stored.toFile().length() > 0
            ? Pictures.decodeMask(Files.readAllBytes(stored))
            : Optional.empty();
    if (known.isPresent()) {
      return known.get();
    }
    try (OnnxModel cpu = new OnnxModel(task, model)) {
      Mask classes = cpu.run(input(task, cpu.inputSize())).classes();
      Files.write(stored, Pictures.png(classes));
      return classes;
    }
  }

  static void requireAgreement(Mask reference, Mask found) throws IOException {
    int marked = 0;
    int agreed = 0;
    for (int pixel = 0; pixel < reference.values().length; pixel++) {
      if (reference.values()[pixel] != 0 || found.values()[pixel] != 0) {
        marked++;
        agreed += reference.values()[pixel] == found.values()[pixel] ? 1 : 0;
      }
    }
    if (agreed < MIN_AGREEMENT * marked) {
      throw new IOException(
          "its self-test agrees with the CPU on only "
              + 100L * agreed / marked
              + "% of the marked pixels");
    }
  }
}
