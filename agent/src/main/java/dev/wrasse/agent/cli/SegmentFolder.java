package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The folder that {@code segment} fills. Pictures are encoded on a second thread. */
final class SegmentFolder implements AutoCloseable {
  private final Task task;
  private final Path folder;
  private final BufferedWriter results;
  private final ExecutorService encoder = Executors.newSingleThreadExecutor();
  private Future<?> writing = CompletableFuture.completedFuture(null);
  private long count;

  /** Where a frame came from, and the name that its files take. */
  record Origin(
      String source, String stem, @Nullable Long frame, @Nullable Double timeS, Picture picture) {}

  SegmentFolder(Task task, Path folder) throws IOException {
    this.task = task;
    this.folder = folder;
    Path resultsFile = folder.resolve("results.jsonl");
    // Data sets keep their labels in a folder of this name too.
    if (Files.exists(folder.resolve("masks")) && !Files.exists(resultsFile)) {
      throw new BadInputException(
          folder.resolve("masks")
              + " was not made by wrasse segment and would be overwritten; choose another --out");
    }
    Files.createDirectories(folder);
    results = Files.newBufferedWriter(resultsFile);
    Files.createDirectories(folder.resolve("masks"));
    Files.createDirectories(folder.resolve("overlays"));
  }

  void add(Origin origin, Analysis analysis) throws IOException {
    ObjectNode line =
        Json.MAPPER
            .createObjectNode()
            .put("source", origin.source)
            .put("mask", "masks/" + origin.stem + ".png");
    if (origin.frame != null) {
      line.put("frame", origin.frame).put("time_s", origin.timeS);
    }
    if (analysis instanceof Analysis.Cracks cracks) {
      boolean clear = cracks.visibility() == Visibility.CLEAR;
      line.put("status", clear ? "OK" : "UNKNOWN")
          .put("reason", clear ? null : cracks.visibility().name())
          .putPOJO("findings", cracks.findings());
    } else if (analysis instanceof Analysis.Blades blades) {
      line.put("status", blades.cover().doubt() == null ? "OK" : "UNKNOWN")
          .putPOJO("reason", blades.cover().doubt())
          .put("coverage_percent", blades.cover().percent());
    }
    write(line);
    awaitEncoder();
    writing =
        encoder.submit(
            () -> {
              Mask classes =
                  Pictures.resized(analysis.segmentation().classes(), origin.picture.size());
              Files.write(
                  folder.resolve("masks").resolve(origin.stem + ".png"), Pictures.png(classes));
              return Files.write(
                  folder.resolve("overlays").resolve(origin.stem + ".jpg"),
                  Pictures.jpeg(Overlay.draw(task, origin.picture, classes)));
            });
    count++;
  }

  void addFailure(Path file, String cause) throws IOException {
    write(
        Json.MAPPER
            .createObjectNode()
            .put("source", file.toString())
            .put("status", "UNKNOWN")
            .put("reason", "UNREADABLE")
            .put("error", cause));
  }

  private void write(ObjectNode line) throws IOException {
    results.write(Json.write(line) + "\n");
    results.flush();
  }

  private void awaitEncoder() throws IOException {
    try {
      writing.get();
    } catch (ExecutionException | InterruptedException e) {
      throw e.getCause() instanceof IOException cause
          ? cause
          : new IOException("a picture could not be written", e);
    }
  }

  long count() {
    return count;
  }

  @Override
  public void close() throws IOException {
    encoder.shutdown();
    try (results) {
      awaitEncoder();
    }
  }
}
