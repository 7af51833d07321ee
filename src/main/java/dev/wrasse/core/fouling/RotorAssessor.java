package dev.wrasse.core.fouling;

import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.stator.RotorSpeed;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Gathers frames over many turns into an assessment, or into the reason that there is none. */
public final class RotorAssessor {
  private static final int MIN_FRAMES = 12;
  private static final int BATCHES = 6;

  /** With more poor frames than this, the few good ones are not trusted either. */
  private static final double MAX_POOR_SHARE = 0.3;

  /**
   * Growth does not change within a minute, so a batch this far from the rest saw something else.
   */
  private static final double MAX_BATCH_SWING_POINTS = 8;

  private static final double MAX_FIXED_POINTS = 4;
  private static final double MIN_TURNS_TO_COMPARE = 2;

  /** Each level of blur hides more of the fine growth, so its frames count for less. */
  private static final List<Double> WEIGHT_BY_LEVEL = List.of(1.0, 0.85, 0.7, 0.55, 0.4);

  private static final double AXIS_SMOOTHING = 0.1;

  private final RotorView view;
  private final BladeTracker tracker;
  private final BladeNumbering numbering;
  private final Map<Doubt, Integer> doubts = new EnumMap<>(Doubt.class);
  private Tally[] batches = Tally.row(BATCHES);
  private int goodFrames;
  private @Nullable Spot axis;
  private @Nullable RotorTally tally;
  private int tallyLosses;
  private double tallyStartTurns;
  private boolean byAzimuth;

  /**
   * A segmented frame, and what else was known at its time.
   *
   * @param azimuthRad blade 1's angle in the picture by the turbine's encoder, if it has one
   * @param progress how far through the assessment's time it falls, from 0 to 1
   */
  public record Glimpse(
      Frame frame,
      Mask classes,
      FrameCover cover,
      @Nullable RotorSpeed speed,
      @Nullable Double azimuthRad,
      double progress) {}

  /** {@code last} is the stored assessment from before a restart, whose blade numbers are kept. */
  public RotorAssessor(RotorView view, @Nullable Assessment last) {
    this.view = view;
    axis = view.axis();
    tracker = new BladeTracker(view.pitchRad());
    numbering = new BladeNumbering(last);
  }

  public void add(Glimpse glimpse) {
    RotorSpeed speed = glimpse.speed;
    tracker.advance(glimpse.frame.mediaS(), speed == null ? null : speed.rpm() * Math.PI / 30);
    Double percent = glimpse.cover.percent();
    if (percent == null) {
      doubts.merge(glimpse.cover.doubt(), 1, Integer::sum);
      return;
    }
    Integer level = speed == null ? null : speed.level();
    double weight =
        glimpse.cover.confidence() * (level == null ? 1 : WEIGHT_BY_LEVEL.get(level - 1));
    int batch = (int) Math.max(0, Math.min(BATCHES - 1, glimpse.progress * BATCHES));
    batches[batch].add(
        weight * glimpse.cover.rotorPixels(), weight * glimpse.cover.rotorPixels() * percent / 100);
    goodFrames++;
    if (view.axis() == null) {
      PolarPixels.hubIn(glimpse.classes).ifPresent(this::moveAxisTowards);
    }
    if (axis != null) {
      addByBlade(glimpse, axis, batch, weight);
    }
  }

  private void moveAxisTowards(Spot hub) {
    axis =
        axis == null
            ? hub
            : new Spot(
                axis.across() + AXIS_SMOOTHING * (hub.across() - axis.across()),
                axis.down() + AXIS_SMOOTHING * (hub.down() - axis.down()));
  }

  private void addByBlade(Glimpse glimpse, Spot centre, int batch, double weight) {
    double aspect =
        (double) glimpse.frame.sourceSize().height() / glimpse.frame.sourceSize().width();
    PolarPixels pixels = new PolarPixels(glimpse.classes, centre, aspect);
    OptionalDouble phaseRad = pixels.phaseRad(view.blades());
    if (phaseRad.isEmpty()) {
      return;
    }
    Double azimuthRad = glimpse.azimuthRad;
    OptionalDouble bladeOneRad =
        azimuthRad == null
            ? tracker.locate(phaseRad.getAsDouble(), pixels.count)
            : tracker.locateByEncoder(phaseRad.getAsDouble(), azimuthRad);
    if (bladeOneRad.isEmpty()) {
      return;
    }
    if (tally == null || tallyLosses != tracker.losses() || (azimuthRad != null && !byAzimuth)) {
      tally = new RotorTally(view, centre, aspect);
      tallyLosses = tracker.losses();
      tallyStartTurns = tracker.turns();
      byAzimuth = azimuthRad != null;
    }
    tally.add(pixels, bladeOneRad.getAsDouble(), batch, weight);
  }

  /** Judges the frames since the last call, and starts afresh. */
  public Verdict finish() {
    Verdict verdict = judge();
    doubts.clear();
    batches = Tally.row(BATCHES);
    goodFrames = 0;
    tally = null;
    return verdict;
  }

  private Verdict judge() {
    // A camera that sees only part of the disc rightly shows no rotor between one blade and the
    // next.
    int poorFrames =
        doubts.entrySet().stream()
            .filter(entry -> view.axis() == null || entry.getKey() == Doubt.DARK)
            .mapToInt(Map.Entry::getValue)
            .sum();
    if (goodFrames < MIN_FRAMES || poorFrames > MAX_POOR_SHARE * (poorFrames + goodFrames)) {
      return new Verdict.Unknown(
          doubts.entrySet().stream()
              .max(Map.Entry.comparingByValue())
              .map(Map.Entry::getKey)
              .orElse(Doubt.CAMERA_LOST));
    }
    Tally whole = new Tally();
    Arrays.stream(batches).forEach(batch -> whole.add(batch.rotor, batch.fouled));
    double[] batchPercents =
        Arrays.stream(batches)
            .filter(batch -> batch.rotor > 0)
            .mapToDouble(batch -> 100 * batch.share())
            .toArray();
    Cover rotor = Cover.of(100 * whole.share(), batchPercents);
    RotorTally byBlade = tally;
    if (byBlade == null || byBlade.frames() < Math.max(MIN_FRAMES, goodFrames / 3)) {
      return swings(batchPercents)
          ? new Verdict.Unknown(Doubt.PASSING_OBJECT)
          : new Assessment(rotor, List.of(), Assessment.Identity.NONE, goodFrames);
    }
    if (byBlade.batchPercents().anyMatch(RotorAssessor::swings)) {
      return new Verdict.Unknown(Doubt.PASSING_OBJECT);
    }
    if (byBlade.fixedInPicturePercent() > MAX_FIXED_POINTS + 0.1 * rotor.percent()) {
      return new Verdict.Unknown(Doubt.LENS_FOULED);
    }
    if (tracker.turns() - tallyStartTurns >= MIN_TURNS_TO_COMPARE && byBlade.hidesABlade()) {
      return new Verdict.Unknown(Doubt.BLADE_UNCLEAR);
    }
    return numbering.number(rotor, byBlade.summary(), goodFrames, tallyLosses, byAzimuth);
  }

  private static boolean swings(double[] batchPercents) {
    DoubleSummaryStatistics range = Arrays.stream(batchPercents).summaryStatistics();
    return range.getMax() - range.getMin() > MAX_BATCH_SWING_POINTS + 0.15 * range.getMin();
  }
}
