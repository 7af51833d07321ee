package dev.wrasse.agent.turbine;

import dev.wrasse.agent.Job;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.analysis.BladeAnalyser;
import dev.wrasse.agent.analysis.Pipeline;
import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.RotorAssessor;
import dev.wrasse.core.fouling.Verdict;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.vision.EntropyWeighting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Turns live frames into one verdict for each window of time. */
final class RotorWatch {

  private final LiveCamera camera;
  private final Pipeline<Analysis.Blades> pipeline;
  private final RotorAssessor assessor;
  private final ShaftWatch shaft;
  private final Ledger ledger;
  private final double windowS;
  private final double cameraLatencyS;
  private final AtomicBoolean restart = new AtomicBoolean();
  private final AtomicBoolean hurry = new AtomicBoolean();
  private final List<Analysis.Blades> pictures = new ArrayList<>();
  private boolean froze;
  private double openedS = MonotonicClock.nowS();
  private volatile double turnedS = MonotonicClock.nowS();
  private volatile Evidence evidence = Evidence.NONE;

  RotorWatch(TurbineSettings settings, Job.Parts parts, ShaftWatch shaft, Ledger ledger) {
    this.shaft = shaft;
    this.ledger = ledger;
    camera = parts.camera();
    BladeAnalyser analyser =
        new BladeAnalyser(
            parts.model(), new EntropyWeighting(settings.entropyTau(), settings.entropyPasses()));
    pipeline =
        parts
            .closer()
            .add(Pipeline.start(analyser, camera.frames()::take, parts.model().concurrentRuns()));
    assessor = new RotorAssessor(settings.view(), ledger.current().memory().last());
    windowS = settings.windowS();
    cameraLatencyS = parts.file().site().camera().latencyS();
  }

  void turn() throws InterruptedException {
    Optional<Analysis.Blades> frame = pipeline.next();
    if (restart.getAndSet(false)) {
      finishWindow();
    }
    froze |= camera.health() == CameraHealth.FROZEN;
    frame.ifPresent(this::gather);
    double elapsedS = MonotonicClock.nowS() - openedS;
    // A sixth of a window is the least that is worth judging, however often the controller asks.
    if (elapsedS >= windowS || (elapsedS >= windowS / 6 && hurry.get())) {
      hurry.set(false);
      Evidence seen = new Evidence(List.copyOf(pictures));
      Verdict verdict = finishWindow();
      if (!restart.get()) {
        evidence = verdict instanceof Assessment ? seen : evidence;
        // A stalled or suspended process watched nothing, so that time is not dwell.
        ledger.record(verdict, Math.min(elapsedS, windowS + 1), seen);
      }
    }
    turnedS = MonotonicClock.nowS();
  }

  private void gather(Analysis.Blades blades) {
    double progress = (blades.frame().timeS() - openedS) / windowS;
    assessor.add(
        new RotorAssessor.Glimpse(
            blades.frame(),
            blades.segmentation().classes(),
            blades.cover(),
            shaft.spin().speed(),
            shaft.azimuthRadAt(blades.frame().timeS() - cameraLatencyS),
            progress));
    if (blades.cover().doubt() == null
        && pictures.size() < Evidence.PICTURES
        && pictures.size() <= progress * Evidence.PICTURES) {
      pictures.add(blades);
    }
  }

  private Verdict finishWindow() {
    Verdict judged = assessor.finish();
    Verdict verdict =
        froze && !judged.equals(new Verdict.Unknown(Doubt.DARK))
            ? new Verdict.Unknown(Doubt.CAMERA_FROZEN)
            : judged;
    froze = false;
    pictures.clear();
    openedS = MonotonicClock.nowS();
    return verdict;
  }

  Optional<Analysis.Blades> latest() {
    return pipeline.latest();
  }

  /** Ends the current window early. */
  void assessSoon() {
    hurry.set(true);
  }

  /** Discards the current window, as its frames predate a cleaning. */
  void startAfresh() {
    restart.set(true);
  }

  /** From the latest assessment. */
  Evidence evidence() {
    return evidence;
  }

  /** When this loop last came round, which is what the heartbeat and health pulse vouch for. */
  double turnedS() {
    return turnedS;
  }
}
