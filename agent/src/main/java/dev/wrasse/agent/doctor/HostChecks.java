package dev.wrasse.agent.doctor;

import dev.wrasse.agent.recording.Shelf;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.Worker;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.ModelCard;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The computer that the agent runs on: its disk, its clock, the model and the GPU. */
final class HostChecks {
  /** No release of Wrasse is older. */
  private static final Instant EARLIEST = Instant.parse("2027-01-01T00:00:00Z");

  private static final String ONNX_RUNTIME = "1.23";

  private HostChecks() {}

  static Check disk(SiteFile file) {
    Path dataDir = file.dataDir();
    try {
      Files.delete(Files.createTempFile(Files.createDirectories(dataDir), ".doctor", ""));
    } catch (IOException e) {
      return new Check(
          "disk",
          Check.Result.FAIL,
          Worker.describe(e),
          "let this user write to " + dataDir + ", or change data_dir");
    }
    Optional<String> warning =
        new Shelf(dataDir, file.site().recordings(), dataDir.toFile()::getUsableSpace).warning();
    return Check.of(
        "disk",
        warning.isEmpty(),
        dataDir.toFile().getUsableSpace() / 1_000_000 + " MB free",
        Check.Result.WARN,
        warning.orElse(""),
        "free some space, or move data_dir");
  }

  static Check clock(Instant now) {
    String date = now.truncatedTo(ChronoUnit.SECONDS).toString();
    return Check.of(
        "clock",
        now.isAfter(EARLIEST),
        date,
        Check.Result.WARN,
        date + " can't be right, so findings would be misdated",
        "set the date, or give this computer a time server");
  }

  static Check runtime() {
    String fix =
        "give wrasse-gpu-natives a build of ONNX Runtime " + ONNX_RUNTIME + " for this computer";
    try {
      Inference.Build build = Inference.build();
      String found = build.version() + " with " + String.join(", ", build.providers());
      return Check.of(
          "onnxruntime",
          build.version().startsWith(ONNX_RUNTIME + "."),
          found,
          Check.Result.FAIL,
          found,
          fix);
    } catch (LinkageError | RuntimeException e) {
      return new Check(
          "onnxruntime", Check.Result.FAIL, "its native library does not load: " + e, fix);
    }
  }

  static List<Check> model(SiteFile file) {
    List<Check> checks = new ArrayList<>(List.of(runtime()));
    if (checks.get(0).result() == Check.Result.FAIL) {
      return checks;
    }
    try (OnnxModel model = file.loadModel()) {
      checks.add(
          Check.of(
              "model",
              Files.exists(ModelCard.fileFor(model.file())),
              model.file().getFileName() + " matches its card",
              Check.Result.WARN,
              model.file().getFileName() + " has no card",
              "copy its .card.json beside it"));
      boolean hasGpu =
          Files.exists(Path.of("/etc/nv_tegra_release"))
              || Files.exists(Path.of("/proc/driver/nvidia"));
      checks.add(
          Check.of(
              "provider",
              !hasGpu || model.passedOver().isEmpty(),
              model.provider(),
              Check.Result.WARN,
              model.provider() + ", because " + String.join("; ", model.passedOver()),
              "see the GPU section of docs/install.md"));
    } catch (BadInputException e) {
      checks.add(
          new Check(
              "model",
              Check.Result.FAIL,
              Worker.describe(e),
              "correct model or provider in the site file"));
    }
    return checks;
  }
}
