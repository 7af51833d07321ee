package dev.wrasse.agent.dam;

import dev.wrasse.agent.Job;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.analysis.CrackAnalyser;
import dev.wrasse.agent.analysis.Pipeline;
import dev.wrasse.agent.api.Refusal;
import dev.wrasse.core.cracks.Vantage;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.drivers.MonotonicClock;
import java.io.IOException;
import java.util.Optional;

/** Analyses live frames, and places each on the face for the dive and its findings. */
final class WallWatch {
  private final Pipeline<Analysis.Cracks> pipeline;
  private final ControlLoop loop;
  private final Optics optics;
  private final double slopeDeg;
  private final DiveLog dives;
  private final CrackRegister cracks;
  private volatile double turnedS = MonotonicClock.nowS();

  WallWatch(
      Job.Parts parts,
      ControlLoop loop,
      Optics optics,
      double slopeDeg,
      DiveLog dives,
      CrackRegister cracks) {
    this.loop = loop;
    this.optics = optics;
    this.slopeDeg = slopeDeg;
    this.dives = dives;
    this.cracks = cracks;
    pipeline =
        parts
            .closer()
            .add(
                Pipeline.start(
                    new CrackAnalyser(parts.model()),
                    parts.camera().frames()::take,
                    parts.model().concurrentRuns()));
  }

  void turn() throws InterruptedException, IOException {
    Analysis.Cracks frame = pipeline.next().orElse(null);
    turnedS = MonotonicClock.nowS();
    Vantage vantage = frame == null ? null : vantageOf(frame.frame()).orElse(null);
    boolean armed = loop.inspect(control -> control.latest().vehicle().status().value().armed());
    dives.observe(armed, frame, vantage);
    // On deck, a disarmed vehicle would report the boat's own cracks. Without telemetry, all frames
    // count.
    if (frame != null && (armed || vantage == null)) {
      cracks.observe(frame, vantage);
    }
  }

  /** Empty without telemetry, or if the calibration is for another camera. */
  Optional<Vantage> vantageOf(Frame frame) {
    if (!optics.suits(frame.sourceSize())) {
      return Optional.empty();
    }
    Lens lens = optics.lensFor(frame.sourceSize());
    return loop.inspect(
        control ->
            control
                .cameraAt(loop.exposedS(frame))
                .map(
                    camera ->
                        new Vantage(
                            lens,
                            camera,
                            control.faceAhead(slopeDeg).orElse(null),
                            control.latest().vehicle().hasPosition(control.latest().nowS()))));
  }

  Optional<Analysis.Cracks> latest() {
    return pipeline.latest();
  }

  /** The latest frame, if it is recent enough for a pilot to point at. */
  Analysis.Cracks fresh() {
    return latest()
        .filter(frame -> MonotonicClock.nowS() - frame.frame().timeS() < DamStatus.STALE_S)
        .orElseThrow(() -> new Refusal("there is no live picture"));
  }

  double turnedS() {
    return turnedS;
  }
}
