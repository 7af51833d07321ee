package dev.wrasse.agent.dam;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Binding;
import dev.wrasse.agent.Closer;
import dev.wrasse.agent.Errands;
import dev.wrasse.agent.Job;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.api.Routes;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.vehicle.Vehicle;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.mavlink.MavlinkLink;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the dam job together: the vehicle, the live watch, missions, dives and their endpoints. */
public final class DamJob implements Job {
  private static final Logger LOG = LoggerFactory.getLogger(DamJob.class);
  private static final Duration TRACKING_PERIOD = Duration.ofMillis(200);

  private final DamSettings settings;
  private final Parts parts;
  private final MissionArchive archive;
  private final Errands disk;
  private final ControlLoop loop;
  private final DamSensors sensors;
  private final DiveLog dives;
  private final CrackRegister cracks;
  private final WallWatch watch;
  private final Launcher launcher;
  private long trackedSequence;

  private record NewFinding(Spot target, String note) {
    NewFinding {
      BadInputException.requireInRange("across", target.across(), 0, 1);
      BadInputException.requireInRange("down", target.down(), 0, 1);
    }
  }

  private DamJob(DamSettings settings, Parts parts) throws IOException {
    this.settings = settings;
    this.parts = parts;
    Closer closer = parts.closer();
    Optics optics = new Optics(parts.file());
    dives = closer.add(new DiveLog(parts.store()));
    archive = new MissionArchive(parts, settings.grading());
    disk = closer.add(new Errands("mission-disk"));
    Vehicle vehicle =
        closer
            .add(
                new MavlinkLink(
                    Endpoint.parse(settings.mavlink()),
                    parts.recorder().shelf().next("logs", ".tlog")))
            .start();
    loop =
        new ControlLoop(vehicle, settings, parts.camera(), parts.file().site().camera().latencyS());
    sensors = new DamSensors(settings.sensors(), loop::accept, closer);
    cracks = new CrackRegister(parts.store(), parts.file().dataDir(), dives);
    watch = new WallWatch(parts, loop, optics, settings.mission().slopeDeg(), dives, cracks);
    launcher = new Launcher(parts, loop, optics, watch, dives, cracks, archive, disk);
  }

  public static DamJob start(DamSettings settings, Parts parts) throws IOException {
    DamJob job = new DamJob(settings, parts);
    job.archive.recover();
    parts.closer().add(Worker.start("vision", worker -> job.watch.turn()));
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
    parts
        .closer()
        .add(job.loop)
        .start(() -> job.disk.run("the start button failed", job::startFromButton));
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
      launcher.start(settings.mission(), null);
    } catch (Refusal | BadInputException | IOException e) {
      LOG.atWarn().addKeyValue("cause", e.getMessage()).log("the start button was refused");
      loop.announce("mission not started");
      Arrays.stream(Worker.describe(e).split("; ", -1)).forEach(loop::announce);
    }
  }

  @Override
  public Object status() {
    Optional<Analysis.Cracks> latest = watch.latest();
    return new DamStatus(
        loop.inspect(control -> Optional.ofNullable(DamStatus.VehicleStatus.of(control)))
            .orElse(null),
        launcher.preflight(settings.mission().mode()),
        sensors.answering(),
        DamStatus.CracksStatus.of(
            latest.orElse(null),
            latest.map(Analysis::frame).flatMap(watch::vantageOf),
            parts.camera().health(),
            MonotonicClock.nowS()),
        dives.open().map(DamStatus.DiveStatus::of).orElse(null),
        loop.inspect(
                control ->
                    loop.latestSortie().map(sortie -> DamStatus.MissionStatus.of(sortie, control)))
            .orElse(null));
  }

  @Override
  public Optional<Analysis.Cracks> latest() {
    return watch.latest();
  }

  @Override
  public double turnedS() {
    return Math.min(watch.turnedS(), loop.cycledS());
  }

  @Override
  public void save() throws IOException {
    dives.save();
  }

  @Override
  public void addRoutes(Routes routes) {
    routes.list("/missions", archive.missions());
    routes.get("/missions/defaults", request -> settings.mission());
    routes.get("/missions/{id}", request -> archive.missions().require(request.id()));
    routes.postOnce(
        "/missions", request -> launcher.start(settings.mission().with(request.body()), null));
    routes.post(
        "/missions/preview", request -> launcher.preview(settings.mission().with(request.body())));
    routes.post(
        "/missions/abort",
        request -> Map.of("was_running", loop.requestStop(Reason.ABORT_REQUESTED)));
    routes.postOnce(
        "/missions/{id}/follow", request -> launcher.follow(request.id(), settings.mission()));
    routes.list("/dives", DiveRecord.table(parts.store()));
    routes.postOnce("/dives", request -> dives.start(request.as(DiveRecord.Changes.class)));
    routes.post(
        "/dives/current",
        request -> {
          Table.Row<DiveRecord> dive = dives.change(request.as(DiveRecord.Changes.class));
          cracks.setElevations(dive);
          return dive;
        });
    routes.post("/dives/end", request -> Map.of("was_open", dives.end()));
    routes.get(
        "/dives/{id}/findings",
        request -> parts.store().findings().where("$.crack.dive", request.id(), request.id()));
    routes.postOnce("/findings", request -> addFinding(request.body()));
    routes.post(
        "/findings/{id}",
        request -> cracks.review(request.id(), request.as(CrackRegister.Changes.class)));
  }

  private Table.Row<Finding> addFinding(JsonNode body) throws IOException {
    NewFinding wanted =
        Binding.bind(
            Json.MAPPER.valueToTree(new NewFinding(Spot.CENTRE, "")), body, NewFinding.class);
    Analysis.Cracks frame = watch.fresh();
    long id =
        cracks.claim(
            Finding.Source.PILOT,
            wanted.target,
            frame,
            watch.vantageOf(frame.frame()).orElse(null));
    return cracks.review(
        id,
        new CrackRegister.Changes(
            Finding.Review.State.CONFIRMED,
            wanted.note.isEmpty() ? null : wanted.note,
            null,
            null));
  }
}
