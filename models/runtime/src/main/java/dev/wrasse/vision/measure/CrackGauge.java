package dev.wrasse.vision.measure;

import dev.wrasse.core.cracks.Estimate;
import dev.wrasse.core.cracks.Grading;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Scatter;
import dev.wrasse.vision.fusion.Fusion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures the cracks of a fusion on the rectified wall. */
public record CrackGauge(Fusion fusion, WallScale scale, Grading grading) {
  /** Under this, or under {@link #MIN_WIDTH_BLURS}, width and darkness can't be told apart. */
  private static final double MIN_WIDTH_PX = 3;

  private static final double MIN_WIDTH_BLURS = 2.2;

  /** Any jagged line is longer the finer it is followed, so it is stepped off in chords. */
  private static final double CHORD = 20;

  // Set to hold nine times in ten on generated walls.
  private static final double WIDTH_DOUBT_PX = 0.55;
  private static final double WIDTH_DOUBT = 0.08;
  private static final double LENGTH_DOUBT = 0.08;
  private static final int SURE_SCORE = 215;

  private static final int OPEN_END_PX = 12;

  /**
   * A crack and its size.
   *
   * @param unseenPx where it passes or ends behind something in every view, in the first view's
   *     pixels
   */
  public record Measured(Measurement measurement, List<Point2> unseenPx) {}

  /** Largest first. */
  public List<Measured> all() {
    return CentreLines.findIn(fusion).stream().flatMap(crack -> measure(crack).stream()).toList();
  }

  /** The largest crack that passes near a point of the first view. */
  public Optional<Measured> near(Point2 targetPx, double reachPx) {
    return CentreLines.findIn(fusion).stream()
        .filter(crack -> crack.distancePx(targetPx) <= reachPx)
        .flatMap(crack -> measure(crack).stream())
        .findFirst();
  }

  private Optional<Measured> measure(CentreLines crack) {
    List<Point2> trunk = crack.lines().get(0);
    return Widths.of(trunk, distancesAlong(onWall(trunk)), crack.halfWidthsPx(), fusion, scale)
        .map(widths -> measure(crack, widths));
  }

  private Measured measure(CentreLines crack, Widths widths) {
    double length = crack.lines().stream().mapToDouble(line -> chordLength(onWall(line))).sum();
    List<Point2> points = crack.lines().stream().flatMap(List::stream).toList();
    List<Point2> unseen =
        new ArrayList<>(
            points.stream()
                .filter(point -> fusion.sight().nearest(point, 0) == Fusion.UNSEEN)
                .toList());
    double unseenLength = length * unseen.size() / points.size();
    List<Point2> beyond = beyondEnds(crack);
    beyond.stream()
        .filter(point -> fusion.sight().nearest(point, 0) == Fusion.UNSEEN)
        .forEach(unseen::add);
    boolean openEnded =
        beyond.stream()
            .anyMatch(point -> fusion.sight().nearest(point, Fusion.UNSEEN) == Fusion.UNSEEN);

    double limit = Math.max(MIN_WIDTH_PX, MIN_WIDTH_BLURS * widths.blurPx()) * widths.unitsPerPx();
    boolean below = widths.quantile(0.5) < limit;
    Estimate widest = widthOf(widths, 0.9, limit);
    // A crack that is mostly too fine to resolve has a few stray wide readings, which must not
    // grade it.
    Estimate maxWidth =
        below && widest.low() < 1.5 * limit ? Estimate.atMost(widest.high()) : widest;
    boolean graded =
        scale.rangeM() != null
            && (maxWidth.low() > 0 || grading.of(maxWidth.high()) == Grading.Grade.FINE);
    Measurement measurement =
        new Measurement(
            scale.rangeM() == null ? Measurement.PIXELS : Measurement.MILLIMETRES,
            Estimate.within(
                length,
                length * Math.hypot(LENGTH_DOUBT, scale.doubt())
                    + 2 * MIN_WIDTH_PX * widths.unitsPerPx()
                    + doubtfulShare(crack) * length),
            unseenLength,
            openEnded,
            widthOf(widths, 0.5, limit),
            maxWidth,
            below,
            below ? resolvingRangeM(widths, limit) : null,
            (180 - Math.toDegrees(Scatter.of(onWall(crack.lines().get(0))).directionRad())) % 180,
            graded ? grading.of(maxWidth.value()) : null,
            widths.stations());
    return new Measured(measurement, unseen);
  }

  /**
   * Most of a length's error is in what the model was unsure of, and in branches, which may be
   * something else.
   */
  private double doubtfulShare(CentreLines crack) {
    List<Point2> trunk = crack.lines().get(0);
    int points = crack.lines().stream().mapToInt(List::size).sum();
    long unsure =
        trunk.stream().filter(point -> fusion.scores().nearest(point, 0) < SURE_SCORE).count();
    return (unsure + (points - trunk.size()) / 2.0) / points;
  }

  private Estimate widthOf(Widths widths, double quantile, double limit) {
    double width = widths.quantile(quantile);
    double doubt =
        Math.hypot(
            WIDTH_DOUBT_PX * Math.max(1, widths.blurPx()) * widths.unitsPerPx(),
            width * Math.hypot(WIDTH_DOUBT, scale.doubt()));
    return width < limit
        ? Estimate.atMost(Math.max(limit, width + doubt))
        : Estimate.within(width, doubt);
  }

  /** Near enough that even the narrowest crack that could look like this would be resolved. */
  private @Nullable Double resolvingRangeM(Widths widths, double limit) {
    Double rangeM = scale.rangeM();
    double narrowest = widths.quantile(0.5) * Math.min(1, widths.darkness() / 0.7);
    return rangeM == null ? null : 0.9 * rangeM * narrowest / limit;
  }

  /** Where each free end would go if it carried straight on. */
  private static List<Point2> beyondEnds(CentreLines crack) {
    List<Point2> beyond = new ArrayList<>();
    for (List<Point2> line : crack.lines()) {
      for (int end : line.equals(crack.lines().get(0)) ? List.of(0, line.size() - 1) : List.of(0)) {
        Point2 tip = line.get(end);
        Point2 inner = line.get(Math.abs(end - Math.min(20, line.size() - 1)));
        Point2 outwards =
            new Point2(
                (tip.x() - inner.x()) / tip.distance(inner),
                (tip.y() - inner.y()) / tip.distance(inner));
        IntStream.rangeClosed(1, OPEN_END_PX + crack.halfWidthsPx().nearest(tip, 0))
            .forEach(step -> beyond.add(tip.plus(step, outwards)));
      }
    }
    return beyond;
  }

  private List<Point2> onWall(List<Point2> linePx) {
    return linePx.stream().map(scale.toWall()::apply).toList();
  }

  private static double[] distancesAlong(List<Point2> line) {
    double[] along = new double[line.size()];
    int corner = 0;
    for (int i = 1; i < along.length; i++) {
      along[i] = along[corner] + line.get(i).distance(line.get(corner));
      corner = along[i] - along[corner] >= CHORD ? i : corner;
    }
    return along;
  }

  /** A line's length in chords of 20 units. */
  public static double chordLength(List<Point2> line) {
    return distancesAlong(line)[line.size() - 1];
  }
}
