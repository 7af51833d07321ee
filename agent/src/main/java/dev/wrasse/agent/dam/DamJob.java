package dev.wrasse.agent.dam;

import dev.wrasse.agent.Job;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.analysis.CrackAnalyser;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.api.Routes;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.agent.site.MissionOrder;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.MissionRequest;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.vehicle.Vehicle;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.mavlink.MavlinkLink;
import dev.wrasse.vision.TargetTracker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds cracks live, and starts and stops missions round them. */
public final class DamJob implements Job {
  private static final Logger LOG = LoggerFactory.getLogger(DamJob.class);
  private static final Duration TRACKING_PERIOD = Duration.ofMillis(200);
  private static final DateTimeFormatter LOG_NAME =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

  private final DamSettings settings;
  private final Parts parts;
  private final Optics optics;
  private final MissionArchive archive;
  private final ControlLoop loop;
  private final ExecutorService disk;
  private volatile Analysis.@Nullable Cracks latest;
  private long trackedSequence;

  private DamJob(DamSettings settings, Parts parts) throws IOException {
    this.settings = settings;
    this.parts = parts;
    optics = new Optics(parts.file());
    archive = new MissionArchive(parts.store(), parts.file().dataDir(), parts.model());
    ExecutorService saving =
        Executors.newSingleThreadExecutor(task -> new Thread(task, "mission-disk"));
    disk = saving;
    parts
        .closer()
        .add(
            () -> {
              saving.shutdown();
              saving.awaitTermination(30, TimeUnit.SECONDS);
            });
    Path tlog =
        parts.file().dataDir().resolve("logs").resolve(LOG_NAME.format(Instant.now()) + ".tlog");
    Vehicle vehicle =
        parts.closer().add(new MavlinkLink(Endpoint.parse(settings.mavlink()), tlog)).start();
    loop =
        new ControlLoop(vehicle, settings, parts.camera(), parts.file().site().camera().latencyS());
  }

  public static DamJob start(DamSettings settings, Parts parts) throws IOException {
    DamJob job = new DamJob(settings, parts);
    job.archive.recover();
    DamSensors.start(settings.sensors(), job.loop::accept, parts.closer());
    CrackAnalyser analyser = new CrackAnalyser(parts.model());
    parts
        .closer()
        .add(
            Worker.start(
                "vision",
                worker ->
                    parts
                        .camera()
                        .frames()
                        .take(Duration.ofMillis(200))
                        .ifPresent(frame -> job.latest = analyser.analyse(frame))));
    parts
        .closer()
        .add(
            Worker.start(
                "tracker",
                worker -> {
                  worker.pause(TRACKING_PERIOD);
                  job.trackTarget();
                }));
    // Added last so that it closes first, while the link can still carry the hand-back.
    parts.closer().add(job.loop).start(() -> job.disk.execute(job::startFromButton));
    return job;
  }

  private void trackTarget() {
    Optional<Sortie> sortie = loop.latestSortie();
    Optional<Frame> fresh =
        parts.camera().latest().filter(frame -> frame.sequence() != trackedSequence);
    if (sortie.isEmpty() || fresh.isEmpty() || !loop.inspect(FlightControl::isFlying)) {
      return;
    }
    Frame frame = fresh.get();
    trackedSequence = frame.sequence();
    double exposedS = loop.exposedS(frame);
    loop.inspect(control -> control.cameraAt(exposedS))
        .flatMap(
            camera ->
                sortie
                    .get()
                    .tracker
                    .find(
                        frame.picture(),
                        camera,
                        sortie.get().plan.mode() == MissionPlan.Mode.GUIDED))
        .ifPresent(ray -> loop.accept(new Reading.TargetRay(exposedS, ray)));
  }

  private void startFromButton() {
    try {
      startMission(settings.mission());
    } catch (Refusal | BadInputException | IOException e) {
      LOG.atWarn().addKeyValue("cause", e.getMessage()).log("the start button was refused");
      loop.announce("mission not started");
      Arrays.stream(Worker.describe(e).split("; ", -1)).forEach(loop::announce);
    }
  }

  private synchronized Table.Row<MissionRecord> startMission(MissionOrder order)
      throws IOException {
    MissionRequest request = order.toRequest();
    loop.prepare();
    List<String> problems = preflight(request.mode());
    if (!problems.isEmpty()) {
      throw new Refusal(String.join("; ", problems));
    }
    Frame frame = parts.camera().latest().orElseThrow();
    Lens lens = optics.lensFor(frame.sourceSize());
    Pose camera =
        loop.inspect(control -> control.cameraAt(loop.exposedS(frame)))
            .orElseThrow(() -> new Refusal("the vehicle's pose is not known yet"));
    MissionPlan plan = loop.inspect(control -> control.plan(request, lens.ray(request.target())));
    TargetTracker tracker = new TargetTracker(lens, plan.face(), frame.picture(), camera);
    MissionRecord mission =
        MissionRecord.begun(
            Objects.requireNonNullElse(order.name(), ""),
            plan,
            lens,
            Stream.concat(plan.assumptions().stream(), optics.assumptions().stream()).toList());
    long id = archive.begin(mission);
    loop.launch(new Sortie(id, plan, tracker, archive, disk));
    LOG.atInfo()
        .addKeyValue("mission", id)
        .addKeyValue("mode", plan.mode())
        .addKeyValue("assumptions", mission.assumptions())
        .log("mission started");
    return new Table.Row<>(id, mission);
  }

  private List<String> preflight(MissionPlan.Mode mode) {
    long freeBytes = parts.file().dataDir().toFile().getUsableSpace();
    return loop.inspect(control -> control.preflight(mode, freeBytes));
  }

  @Override
  public Object status() {
    return new DamStatus(
        loop.inspect(control -> Optional.ofNullable(DamStatus.VehicleStatus.of(control)))
            .orElse(null),
        preflight(settings.mission().mode()),
        DamStatus.CracksStatus.of(latest, parts.camera().health(), MonotonicClock.nowS()),
        loop.inspect(
                control ->
                    loop.latestSortie()
                        .map(
                            sortie ->
                                DamStatus.MissionStatus.of(
                                    sortie, control.progress().orElseThrow())))
            .orElse(null));
  }

  @Override
  public void addRoutes(Routes routes) {
    routes.list("/missions", archive.missions());
    routes.post("/missions", body -> startMission(settings.mission().with(body)));
    routes.post(
        "/missions/abort", body -> Map.of("was_running", loop.requestStop(Reason.ABORT_REQUESTED)));
  }
}
