package dev.wrasse.agent;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.analysis.Analyser;
import dev.wrasse.agent.api.ApiServer;
import dev.wrasse.agent.api.Token;
import dev.wrasse.agent.dam.DamJob;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.agent.site.Site;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.turbine.TurbineJob;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires a site file into a running job with its camera, model, store and API. */
public final class Agent implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Agent.class);

  private final Closer closer;

  record Status(
      String job,
      double uptimeS,
      CameraStatus camera,
      ModelStatus model,
      long diskFreeMb,
      @Nullable Object dam,
      @Nullable Object turbine) {}

  record CameraStatus(
      String source, CameraHealth health, @Nullable String size, long frames, long dropped) {}

  record ModelStatus(String file, String inputSize, String provider) {}

  private Agent(Closer closer) {
    this.closer = closer;
  }

  public static Agent start(SiteFile file) throws IOException {
    Closer closer = new Closer();
    try {
      wire(file, closer);
      return new Agent(closer);
    } catch (IOException | RuntimeException e) {
      closer.close();
      throw e;
    }
  }

  private static void wire(SiteFile file, Closer closer) throws IOException {
    Site site = file.site();
    Path dataDir = Files.createDirectories(file.dataDir());
    claim(dataDir, closer);
    closer.add(Logs.alsoTo(dataDir.resolve("logs")));
    Store store = closer.add(new Store(dataDir.resolve("wrasse.db")));
    DamSettings dam = site.dam();
    Task task = dam != null ? Task.CRACK : Task.BLADE;
    OnnxModel model = closer.add(new OnnxModel(task, file.modelFile(task)));
    LiveCamera camera =
        closer.add(new LiveCamera(file.camera(), Analyser.of(task, model)::videoSize).start());
    Job.Parts parts = new Job.Parts(file, store, model, camera, closer);
    Job job =
        dam != null
            ? DamJob.start(dam, parts)
            : TurbineJob.start(requireNonNull(site.turbine()), parts);
    double startS = MonotonicClock.nowS();
    ApiServer api =
        closer.add(
            new ApiServer(
                site.api(),
                dataDir,
                routes -> {
                  routes.get("/status", body -> status(parts, job, MonotonicClock.nowS() - startS));
                  routes.list("/findings", store.findings());
                  job.addRoutes(routes);
                }));
    LOG.atInfo()
        .addKeyValue("api", api.address())
        .addKeyValue("token_file", Token.fileIn(dataDir))
        .log("ready");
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

  private static Status status(Job.Parts parts, Job job, double uptimeS) throws IOException {
    LiveCamera camera = parts.camera();
    OnnxModel model = parts.model();
    boolean dam = job instanceof DamJob;
    return new Status(
        dam ? "dam" : "turbine",
        uptimeS,
        new CameraStatus(
            parts.file().camera().name(),
            camera.health(),
            camera.latest().map(frame -> frame.sourceSize().toString()).orElse(null),
            camera.frames().received(),
            camera.frames().dropped()),
        new ModelStatus(model.file().toString(), model.inputSize().toString(), model.provider()),
        parts.file().dataDir().toFile().getUsableSpace() / 1_000_000,
        dam ? job.status() : null,
        dam ? null : job.status());
  }

  @Override
  public void close() {
    closer.close();
  }
}
