package dev.wrasse.agent;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.api.Request;
import dev.wrasse.agent.api.Routes;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Pictures for the console: the live frame, and stored files. */
record MediaRoutes(Job job, Task task, Path dataDir) {
  private static final double FRAME_PATIENCE_S = 1;
  private static final Pattern SERVED =
      Pattern.compile(
          "(missions|findings|evidence|commissioning|video)(/\\w[\\w-]*)+\\.(jpg|png|ts|srt|csv)");
  private static final Map<String, String> TYPES =
      Map.of(
          "jpg",
          "image/jpeg",
          "png",
          "image/png",
          "ts",
          "video/mp2t",
          "srt",
          "text/plain; charset=utf-8",
          "csv",
          "text/csv");

  void addTo(Routes routes) {
    routes.get("/frame", this::frame);
    routes.get("/files/<path>", this::file);
  }

  /** A client asks for each frame when it has the last, so nothing ever queues for a slow one. */
  private Routes.Content frame(Request request) throws InterruptedException {
    long after = request.number("after").orElse(-1L);
    int widthPx = request.number("width", 640, 80, 1920);
    int quality = request.number("quality", 70, 10, 95);
    double deadlineS = MonotonicClock.nowS() + FRAME_PATIENCE_S;
    while (job.latest().filter(latest -> latest.frame().sequence() != after).isEmpty()) {
      if (MonotonicClock.nowS() > deadlineS) {
        throw new Refusal("no new frame has come");
      }
      Thread.sleep(3);
    }
    Analysis analysis = job.latest().orElseThrow();
    Frame frame = analysis.frame();
    Picture shown =
        request.number("overlay", 1, 0, 1) == 0
            ? frame.picture()
            : Overlay.draw(task, frame.picture(), analysis.segmentation().classes());
    Size size =
        frame
            .sourceSize()
            .scaled((double) Math.min(widthPx, shown.size().width()) / frame.sourceSize().width());
    return new Routes.Content(
        "image/jpeg",
        new ByteArrayInputStream(Pictures.jpeg(Pictures.resized(shown, size), quality)),
        Map.of(
            "Wrasse-Frame",
            String.valueOf(frame.sequence()),
            "Wrasse-Age-Ms",
            String.valueOf(Math.round(1000 * (MonotonicClock.nowS() - frame.timeS())))));
  }

  private Routes.Content file(Request request) throws IOException {
    Matcher name = SERVED.matcher(request.path("path"));
    if (!name.matches() || !Files.isRegularFile(dataDir.resolve(name.group()))) {
      throw new BadInputException("there is no such picture or recording");
    }
    Path file = dataDir.resolve(name.group());
    String type = requireNonNull(TYPES.get(name.group(3)));
    return request.text("width").isPresent() && type.startsWith("image/")
        ? Routes.Content.of(
            "image/jpeg",
            Pictures.jpeg(
                Pictures.shrunk(
                    MediaFiles.readPicture(file), request.number("width", 640, 80, 1920)),
                70))
        : new Routes.Content(type, Files.newInputStream(file), Map.of());
  }
}
