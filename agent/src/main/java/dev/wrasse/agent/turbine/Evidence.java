package dev.wrasse.agent.turbine;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A few frames from across one assessment, for people to check it against. */
record Evidence(List<Analysis.Blades> frames) {
  static final int PICTURES = 4;
  static final Evidence NONE = new Evidence(List.of());

  /** Writes each frame and its overlay, and returns their paths from the data folder. */
  List<String> saveTo(Path dataDir, String folder) throws IOException {
    List<String> paths = new ArrayList<>();
    for (int i = 0; i < frames.size(); i++) {
      Analysis.Blades frame = frames.get(i);
      Picture picture = Pictures.resized(frame.frame().picture(), frame.frame().sourceSize());
      String stem = folder + "/frame-" + (i + 1);
      DurableFiles.write(dataDir.resolve(stem + ".jpg"), Pictures.jpeg(picture));
      DurableFiles.write(
          dataDir.resolve(stem + "-overlay.jpg"),
          Pictures.jpeg(Overlay.draw(Task.BLADE, picture, frame.segmentation().classes())));
      paths.addAll(List.of(stem + ".jpg", stem + "-overlay.jpg"));
    }
    return paths;
  }
}
