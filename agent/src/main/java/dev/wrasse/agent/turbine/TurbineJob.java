package dev.wrasse.agent.turbine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Binding;
import dev.wrasse.agent.Job;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.api.Routes;
import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.Flag;
import dev.wrasse.core.fouling.TurbineMemory;
import dev.wrasse.core.fouling.Verdict;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.stator.Imbalance;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.i2c.Contacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Watches a rotor, keeps its maintenance flag and takes the controller's and engineer's commands.
 */
public final class TurbineJob implements Job {
  /** The loop comes round five times a second even with no video, so this long is a hang. */
  private static final double STALLED_S = 5;

  private final TurbineSettings settings;
  private final Parts parts;
  private final Ledger ledger;
  private final ShaftWatch shaft;
  private final RotorWatch rotor;
  private volatile @Nullable Stamped<TurbineStatus.Forcing> forcing;
  private volatile boolean samplesTaken;

  private TurbineJob(TurbineSettings settings, Parts parts, EventQueue events) throws IOException {
    this.settings = settings;
    this.parts = parts;
    ledger =
        new Ledger(
            parts.store(), events, parts.file().dataDir(), parts.model().sha256(), settings.flag());
    shaft = new ShaftWatch(settings, parts.file(), parts.closer());
    rotor = new RotorWatch(settings, parts, shaft, ledger);
  }

  public static TurbineJob start(TurbineSettings settings, Parts parts) throws IOException {
    EventQueue events =
        new EventQueue(
            parts.store(), settings.mqtt().url() == null ? 0 : settings.mqtt().queueEvents());
    TurbineJob job = new TurbineJob(settings, parts, events);
    parts.closer().add(job.shaft.start());
    parts.closer().add(Worker.start("rotor", worker -> job.rotor.turn()));
    TurbineOutputs.start(settings, parts, job, events);
    return job;
  }

  @Override
  public TurbineStatus status() {
    double nowS = MonotonicClock.nowS();
    Ledger.Current current = ledger.current();
    TurbineMemory memory = current.memory();
    Verdict verdict = liveVerdict(current.verdict(), nowS);
    Assessment assessment = verdict instanceof Assessment known ? known : null;
    TurbineStatus.Forcing forced = forcedAt(nowS);
    double unassessedS = memory.unassessedS() + nowS - current.judgedS();
    Imbalance imbalance = shaft.imbalance();
    List<@Nullable Double> bladeTrends = new ArrayList<>();
    IntStream.rangeClosed(1, settings.view().blades())
        .forEach(blade -> bladeTrends.add(memory.trend().pointsPerDay(blade)));
    return new TurbineStatus(
        forced != null
            ? TurbineStatus.Status.FORCED
            : !ledger.isCommissioned(memory)
                ? TurbineStatus.Status.UNCOMMISSIONED
                : assessment == null ? TurbineStatus.Status.UNKNOWN : TurbineStatus.Status.OK,
        Ledger.doubtOf(verdict),
        shownFlag(memory, forced),
        forced == null && memory.flag().acknowledged(),
        memory.flag().byController(),
        assessment == null ? null : assessment.worstPercent(),
        assessment == null ? null : settings.flag().gradeOf(assessment.worstPercent()),
        assessment == null ? null : assessment.worstBlade().orElse(null),
        assessment,
        new TurbineStatus.Trends(memory.trend().pointsPerDay(0), bladeTrends),
        memory.last() == null ? null : unassessedS,
        assessment == null && unassessedS > settings.flag().unknownAlarmS(),
        shaft.spin(),
        imbalance,
        imbalance == null ? null : imbalance.exceeds(settings.imbalancePercent()),
        forced,
        (long) rotor.turnedS());
  }

  /** A camera that has just failed makes the last verdict stale at once, not a window later. */
  private Verdict liveVerdict(Verdict last, double nowS) {
    CameraHealth camera =
        nowS - rotor.turnedS() > STALLED_S ? CameraHealth.LOST : parts.camera().health();
    if (camera == CameraHealth.LIVE || !(last instanceof Assessment)) {
      return last;
    }
    return new Verdict.Unknown(
        camera == CameraHealth.LOST ? Doubt.CAMERA_LOST : Doubt.CAMERA_FROZEN);
  }

  private TurbineStatus.@Nullable Forcing forcedAt(double nowS) {
    Stamped<TurbineStatus.Forcing> held = forcing;
    double leftS = held == null ? 0 : held.value().seconds() - Math.max(0, held.ageS(nowS));
    return held == null || leftS <= 0
        ? null
        : new TurbineStatus.Forcing(held.value().output(), held.value().label(), leftS);
  }

  private Flag.State shownFlag(TurbineMemory memory, TurbineStatus.@Nullable Forcing forced) {
    if (forced != null && forced.output() != TurbineStatus.Forcing.Output.UNHEALTHY) {
      return forced.output() == TurbineStatus.Forcing.Output.RAISED
          ? Flag.State.RAISED
          : Flag.State.CLEAR;
    }
    // With a model that nobody has accepted, an old "clear" is no longer being checked.
    return memory.flag().state() == Flag.State.CLEAR && !ledger.isCommissioned(memory)
        ? Flag.State.UNKNOWN
        : memory.flag().state();
  }

  Contacts.Levels contacts() {
    TurbineStatus now = status();
    return new Contacts.Levels(
        now.flag() == Flag.State.RAISED,
        now.healthy() && MonotonicClock.nowS() - rotor.turnedS() < STALLED_S);
  }

  TurbineStatus raise() throws IOException {
    ledger.apply("raised by the controller", TurbineMemory::raisedByController);
    return status();
  }

  TurbineStatus acknowledge() throws IOException {
    ledger.apply("acknowledged", TurbineMemory::acknowledged);
    return status();
  }

  TurbineStatus assess() {
    rotor.assessSoon();
    return status();
  }

  private TurbineStatus cleaned() throws IOException {
    rotor.startAfresh();
    ledger.apply("cleaned", TurbineMemory::cleaned);
    return status();
  }

  private Map<String, List<String>> samples() throws IOException {
    Evidence evidence = rotor.evidence();
    if (evidence.frames().isEmpty()) {
      throw new Refusal(
          "no rotor has been assessed yet ("
              + status().reason()
              + "); try again after the next window");
    }
    Path dataDir = parts.file().dataDir();
    List<String> files = evidence.saveTo(dataDir, "commissioning");
    samplesTaken = true;
    return Map.of(
        "pictures",
        files.stream().map(file -> dataDir.resolve(file).toString()).toList(),
        "files",
        files);
  }

  private TurbineStatus accept() throws IOException {
    if (!samplesTaken) {
      throw new Refusal("look at the overlays from wrasse turbine samples first");
    }
    ledger.commission();
    return status();
  }

  private TurbineStatus force(TurbineStatus.Forcing wanted) throws IOException {
    ledger.announce(
        "forced "
            + wanted.output()
            + " for "
            + Math.round(wanted.seconds())
            + " s: "
            + wanted.label());
    forcing = new Stamped<>(MonotonicClock.nowS(), wanted);
    return status();
  }

  @Override
  public void addRoutes(Routes routes) {
    TurbineMetrics metrics = new TurbineMetrics(settings.view().blades());
    routes.get(
        "/metrics",
        request ->
            Routes.Content.of(
                "text/plain; version=0.0.4; charset=utf-8",
                metrics.scrape(status()).getBytes(UTF_8)));
    routes.list("/assessments", ledger.history());
    routes.post("/turbine/samples", request -> samples());
    routes.post("/turbine/accept", request -> accept());
    routes.post("/turbine/assess", request -> assess());
    routes.post("/turbine/raise", request -> raise());
    routes.post("/turbine/acknowledge", request -> acknowledge());
    routes.post("/turbine/cleaned", request -> cleaned());
    routes.post(
        "/turbine/force",
        request -> force(Binding.bind(forAMinute(), request.body(), TurbineStatus.Forcing.class)));
    routes.post(
        "/turbine/record",
        request ->
            Map.of(
                "video",
                RotorRecording.start(
                    Binding.bind(forAMinute(), request.body(), RotorRecording.Order.class),
                    parts.recorder(),
                    shaft.stator(),
                    this::status)));
  }

  private static ObjectNode forAMinute() {
    return Json.MAPPER.createObjectNode().put("seconds", 60);
  }

  @Override
  public Optional<Analysis.Blades> latest() {
    return rotor.latest();
  }

  @Override
  public double turnedS() {
    return rotor.turnedS();
  }
}
