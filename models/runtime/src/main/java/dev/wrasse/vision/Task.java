package dev.wrasse.vision;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.CrackClass;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a model is for. */
public enum Task {
  CRACK(CrackClass.NAMES.size()),
  BLADE(BladeClass.NAMES.size());

  private final int classes;

  Task(int classes) {
    this.classes = classes;
  }

  public int classes() {
    return classes;
  }

  public List<String> classNames() {
    return this == CRACK ? CrackClass.NAMES : BladeClass.NAMES;
  }

  /** The name on the command line and in files. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The file for a model named {@code edge}, {@code paper} or by its path. */
  public Path modelFile(String model) {
    if (!Set.of("edge", "paper").contains(model)) {
      return Path.of(model);
    }
    Path shipped =
        Path.of(
            System.getProperty("wrasse.home", "."),
            "models",
            "runtime",
            "weights",
            id() + "-" + model + ".onnx");
    if (!Files.exists(shipped) || !Files.exists(ModelCard.fileFor(shipped))) {
      throw new BadInputException(
          "this installation has no " + model + " weights and card for " + id() + "s");
    }
    return shipped.toAbsolutePath().normalize();
  }
}
