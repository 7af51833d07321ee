package dev.wrasse.agent;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.analysis.Analyser;
import dev.wrasse.agent.api.ApiServer;
import dev.wrasse.agent.api.EventStream;
import dev.wrasse.agent.api.Routes;
import dev.wrasse.agent.api.Token;
import dev.wrasse.agent.dam.DamJob;
import dev.wrasse.agent.logs.Journal;
import dev.wrasse.agent.logs.LogQuery;
import dev.wrasse.agent.logs.Logs;
import dev.wrasse.agent.recording.Recorder;
import dev.wrasse.agent.report.Report;
import dev.wrasse.agent.report.ReportOrder;
import dev.wrasse.agent.report.Reports;
import dev.wrasse.agent.site.Site;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.turbine.TurbineJob;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.vision.OnnxModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires a site file into a running job with its camera, model, store and API. */
public final class Agent implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Agent.class);

  /** Its loops come round several times a second even with every device lost. */
  private static final double STALLED_S = 10;

  private final Closer closer;
  private final Job.Parts parts;
  private final Job job;
  private final ApiServer api;
  private final double startS = MonotonicClock.nowS();

  /** {@code revisions} has a number for each table that changes when the table does. */
  record Status(
      String job,
      double uptimeS,
      CameraStatus camera,
      ModelStatus model,
      long diskFreeMb,
      List<String> warnings,
      @Nullable String recording,
      Map<String, Long> revisions,
      @Nullable Object dam,
      @Nullable Object turbine) {}

  /** {@code analysedAgeS} is the age of the latest frame that has a result. */
  record CameraStatus(
      String source,
      CameraHealth health,
      @Nullable String size,
      long frames,
      long dropped,
      @Nullable Double analysedAgeS) {}

  /** {@code passedOver} says why each faster provider is not in use. */
  record ModelStatus(String file, String inputSize, String provider, List<String> passedOver) {}

  private Agent(SiteFile file, Closer closer) throws IOException {
    this.closer = closer;
    Site site = file.site();
    Path dataDir = Files.createDirectories(file.dataDir());
    claim(dataDir, closer);
    Journal journal = closer.add(new Journal(dataDir.resolve("logs")));
    closer.add(Logs.alsoTo(journal));
    // Loading native libraries takes most of a start, so the camera's load beside the model's.
    CompletableFuture.runAsync(LiveCamera::preload).exceptionally(reportedLater -> null);
    Store store = closer.add(new Store(file.storeFile()));
    OnnxModel model = closer.add(file.loadModel());
    LiveCamera camera =
        closer.add(new LiveCamera(file.camera(), Analyser.of(model)::videoSize).start());
    Recorder recorder = closer.add(new Recorder(dataDir, site.recordings(), camera.tap()));
    closer.add(recorder.run());
    parts = new Job.Parts(file, store, model, camera, recorder, closer);
    job =
        site.dam() != null
            ? DamJob.start(site.dam(), parts)
            : TurbineJob.start(requireNonNull(site.turbine()), parts);
    EventStream events = new EventStream("status", this::status);
    api =
        closer.add(
            new ApiServer(site.api(), dataDir, routes -> addRoutes(routes, events, journal)));
    closer.add(events);
    LOG.atInfo()
        .addKeyValue("console", api.address())
        .addKeyValue("token_file", Token.fileIn(dataDir))
        .addKeyValue("provider", model.provider())
        .log("ready");
  }

  public static Agent start(SiteFile file) throws IOException {
    Closer closer = new Closer();
    try {
      return new Agent(file, closer);
    } catch (IOException | RuntimeException e) {
      closer.close();
      throw e;
    }
  }

  private void addRoutes(Routes routes, EventStream events, Journal journal) {
    Path dataDir = parts.file().dataDir();
    routes.get("/status", request -> status());
    routes.stream("/events", events);
    routes.list("/findings", parts.store().findings());
    routes.get(
        "/logs",
        request ->
            journal.read(
                LogQuery.of(
                    request.number("after").orElse(null),
                    request.number("lines", 100, 0, Journal.MAX_PAGE),
                    request.text("level").orElse(null),
                    request.text("component").orElse(null)),
                Duration.ofSeconds(request.number("wait_s", 0, 0, 10))));
    routes.get(
        "/report",
        request -> {
          job.save();
          ReportOrder order =
              ReportOrder.of(
                  request.text("kind").orElse(""),
                  request.number("id").orElse(null),
                  request.number("other").orElse(null),
                  request.text("from").orElse(null),
                  request.text("to").orElse(null));
          Report report = new Reports(parts.store(), parts.file()).make(order);
          Report.Format format = Report.Format.named(request.text("format").orElse("html"));
          return new Routes.Content(
              format.type(),
              new ByteArrayInputStream(report.as(format)),
              Map.of("Content-Disposition", "attachment; filename=" + report.fileName(format)));
        });
    new MediaRoutes(job, parts.model().task(), dataDir).addTo(routes);
    job.addRoutes(routes);
  }

  /** Two agents in one folder would both answer for one vehicle or turbine. */
  private static void claim(Path dataDir, Closer closer) throws IOException {
    FileChannel lock =
        closer.add(
            FileChannel.open(
                dataDir.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    if (lock.tryLock() == null) {
      throw new IOException("another agent is already running in " + dataDir);
    }
  }

  private Status status() throws IOException {
    LiveCamera camera = parts.camera();
    OnnxModel model = parts.model();
    boolean dam = job instanceof DamJob;
    double nowS = MonotonicClock.nowS();
    return new Status(
        dam ? "dam" : "turbine",
        nowS - startS,
        new CameraStatus(
            parts.file().camera().name(),
            camera.health(),
            camera.latest().map(frame -> frame.sourceSize().toString()).orElse(null),
            camera.frames().received(),
            camera.frames().dropped(),
            job.latest().map(latest -> nowS - latest.frame().timeS()).orElse(null)),
        new ModelStatus(
            model.file().toString(),
            model.inputSize().toString(),
            model.provider(),
            model.passedOver()),
        parts.file().dataDir().toFile().getUsableSpace() / 1_000_000,
        parts.recorder().shelf().warning().stream().toList(),
        parts.recorder().video().orElse(null),
        parts.store().revisions(),
        dam ? job.status() : null,
        dam ? null : job.status());
  }

  public boolean isMakingProgress() {
    return MonotonicClock.nowS() - job.turnedS() < STALLED_S;
  }

  public ApiServer api() {
    return api;
  }

  @Override
  public void close() {
    closer.close();
  }
}
