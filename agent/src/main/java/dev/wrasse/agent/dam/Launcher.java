package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Errands;
import dev.wrasse.agent.Job;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.recording.Recorder;
import dev.wrasse.agent.site.MissionOrder;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.cracks.Vantage;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.MissionRequest;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.core.viewpoints.KeepOut;
import dev.wrasse.vision.TargetTracker;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plans missions from the live picture, and starts them. */
final class Launcher {
  private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);

  private final Job.Parts parts;
  private final ControlLoop loop;
  private final Optics optics;
  private final WallWatch watch;
  private final DiveLog dives;
  private final CrackRegister cracks;
  private final MissionArchive archive;
  private final Errands disk;

  /** A plan from above: metres along the face and out from it, with the target as the origin. */
  record Preview(
      Spot target,
      Vector3D targetM,
      Point2 vehicle,
      List<Point2> viewpoints,
      List<Point2> path,
      List<KeepOut> keepOuts,
      double clearanceM,
      List<String> assumptions,
      List<String> preflight) {
    static Point2 fromAbove(Face face, Vector3D worldM) {
      Vector3D level = face.toLevel(worldM);
      return new Point2(Math.rint(100 * level.getX()) / 100, Math.rint(100 * level.getY()) / 100);
    }
  }

  private record Marked(
      Frame frame, Vantage vantage, Spot target, MissionPlan plan, List<String> assumptions) {}

  Launcher(
      Job.Parts parts,
      ControlLoop loop,
      Optics optics,
      WallWatch watch,
      DiveLog dives,
      CrackRegister cracks,
      MissionArchive archive,
      Errands disk) {
    this.parts = parts;
    this.loop = loop;
    this.optics = optics;
    this.watch = watch;
    this.dives = dives;
    this.cracks = cracks;
    this.archive = archive;
    this.disk = disk;
  }

  List<String> preflight(MissionPlan.Mode mode) {
    long freeBytes = parts.file().dataDir().toFile().getUsableSpace();
    return loop.inspect(control -> control.preflight(mode, freeBytes));
  }

  private Marked mark(MissionOrder order) {
    // Planning holds the controller for longer than a flying mission could spare.
    if (loop.inspect(FlightControl::isFlying)) {
      throw new Refusal("a mission is running");
    }
    Frame frame = parts.camera().latest().orElseThrow(() -> new Refusal("the camera is lost"));
    Lens lens = optics.lensFor(frame.sourceSize());
    Vantage vantage =
        watch
            .vantageOf(frame)
            .orElseThrow(() -> new Refusal("the vehicle's pose is not known yet"));
    Vector3D targetM = order.targetM();
    MissionRequest request =
        targetM == null
            ? order.toRequest()
            : order.toRequest(
                vantage
                    .inPicture(targetM)
                    .orElseThrow(() -> new Refusal("the target is out of view; turn to face it")));
    MissionPlan plan = loop.inspect(control -> control.plan(request, lens.ray(request.target())));
    return new Marked(
        frame,
        vantage,
        request.target(),
        plan,
        Stream.concat(plan.assumptions().stream(), optics.assumptions().stream()).toList());
  }

  Preview preview(MissionOrder order) {
    Marked marked = mark(order);
    MissionPlan plan = marked.plan;
    List<Vector3D> path = plan.legs().stream().flatMap(leg -> leg.pathM().stream()).toList();
    return new Preview(
        marked.target,
        plan.face().originM(),
        Preview.fromAbove(plan.face(), path.get(0)),
        plan.legs().stream().map(leg -> Preview.fromAbove(plan.face(), leg.viewpointM())).toList(),
        IntStream.range(0, path.size())
            .filter(i -> i % 4 == 0 || i == path.size() - 1)
            .mapToObj(i -> Preview.fromAbove(plan.face(), path.get(i)))
            .toList(),
        plan.arc().keepOuts(),
        plan.setup().limits().clearanceM(),
        marked.assumptions,
        preflight(order.mode()));
  }

  /** Flies what a mission's survey proposed, as a mission like any other. */
  Table.Row<MissionRecord> follow(long id, MissionOrder defaults) throws IOException {
    MissionRecord earlier = archive.missions().require(id).body();
    Survey.Proposal proposal = earlier.survey() == null ? null : earlier.survey().proposal();
    Arc arc = proposal == null ? null : proposal.arc();
    if (arc == null) {
      throw new Refusal("mission " + id + " proposes no further views");
    }
    if (dives
        .open()
        .filter(dive -> dive.id() == requireNonNull(earlier.brief()).dive())
        .isEmpty()) {
      throw new Refusal("mission " + id + " was in another dive, so its positions no longer hold");
    }
    return start(
        new MissionOrder(
            earlier.mode(),
            arc.radiusM(),
            arc.views(),
            arc.span().fromDeg(),
            arc.span().toDeg(),
            earlier.face().slopeDeg(),
            arc.blocked(),
            arc.keepOuts(),
            null,
            earlier.face().originM(),
            defaults.rangeM(),
            earlier.name()),
        id);
  }

  synchronized Table.Row<MissionRecord> start(MissionOrder order, @Nullable Long follows)
      throws IOException {
    order.toRequest();
    loop.prepare();
    List<String> problems = preflight(order.mode());
    if (!problems.isEmpty()) {
      throw new Refusal(String.join("; ", problems));
    }
    Analysis.Cracks seen = watch.fresh();
    Marked marked = mark(order);
    MissionPlan plan = marked.plan;
    Lens lens = marked.vantage.lens();
    TargetTracker tracker =
        new TargetTracker(lens, plan.face(), marked.frame.picture(), marked.vantage.camera());
    Recorder.Take take = parts.recorder().start(this::subtitle).orElse(null);
    try {
      MissionRecord.Brief brief =
          new MissionRecord.Brief(
              dives.current().id(),
              follows,
              plan.arc(),
              plan.setup(),
              optics.isCalibrated() && plan.rangeMeasured(),
              plan.facingMeasured(),
              take == null ? null : take.video());
      Long finding =
          follows != null
              ? archive.missions().require(follows).body().finding()
              : cracks.findingAt(marked.target, seen, marked.vantage);
      MissionRecord mission =
          MissionRecord.begun(
              Objects.requireNonNullElse(order.name(), ""),
              plan,
              lens,
              marked.assumptions,
              brief,
              finding);
      long id = archive.begin(mission);
      loop.launch(
          new Sortie(
              id,
              plan,
              tracker,
              archive,
              () -> cracks.claim(Finding.Source.MISSION, marked.target, seen, marked.vantage),
              disk));
      LOG.atInfo()
          .addKeyValue("mission", id)
          .addKeyValue("mode", plan.mode())
          .addKeyValue("assumptions", mission.assumptions())
          .log("mission started");
      return new Table.Row<>(id, mission);
    } finally {
      if (take != null) {
        take.until(() -> !loop.inspect(FlightControl::isFlying));
      }
    }
  }

  private String subtitle() {
    return loop.inspect(
        control -> {
          DamStatus.VehicleStatus vehicle = DamStatus.VehicleStatus.of(control);
          return (vehicle == null
                  ? "no telemetry"
                  : String.format(
                      Locale.ROOT,
                      "depth %.2f m  heading %03.0f  %s",
                      vehicle.depthM(),
                      vehicle.headingDeg(),
                      vehicle.mode()))
              + control
                  .progress()
                  .filter(Progress::running)
                  .map(progress -> "  " + progress.detail())
                  .orElse("");
        });
  }
}
