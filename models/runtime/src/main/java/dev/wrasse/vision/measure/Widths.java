package dev.wrasse.vision.measure;

import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.vision.fusion.Fusion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A crack's width at stations along it, in the wall's units. Each is read from the view that has
 * the most pixels across the crack there. Blur and darkness are fitted once for the whole crack,
 * because at one narrow station they can't be told from width.
 *
 * @param unitsPerPx what a pixel typically spans in the views that were read
 */
record Widths(
    List<Measurement.Station> stations, double unitsPerPx, double blurPx, double darkness) {
  private static final int MAX_STATIONS = 120;
  private static final int TANGENT_REACH = 3;
  private static final double MARGIN_PX = 6;

  private record Cut(double along, Profile profile, double unitsPerPx, double roughWidthPx) {
    Profile.Fit fit(double blurPx, @Nullable Double darkness) {
      return profile.fit(blurPx, darkness, roughWidthPx);
    }
  }

  /**
   * {@code along} is the distance to each point of the line. Empty if no view shows a station
   * whole.
   */
  static Optional<Widths> of(
      List<Point2> linePx, double[] along, Mask halfWidthsPx, Fusion fusion, WallScale scale) {
    List<Fusion.Placed> views = fusion.placed();
    List<Cut> cuts = new ArrayList<>();
    for (int i = TANGENT_REACH;
        i < linePx.size() - TANGENT_REACH;
        i += Math.max(3, linePx.size() / MAX_STATIONS + 1)) {
      int index = i;
      int halfWidthPx = halfWidthsPx.nearest(linePx.get(i), 0);
      if (halfWidthPx > 0) {
        views.stream()
            .flatMap(view -> cut(view, linePx, index, along[index], halfWidthPx, scale).stream())
            .min(Comparator.comparingDouble(Cut::unitsPerPx))
            .ifPresent(cuts::add);
      }
    }
    if (cuts.isEmpty()) {
      return Optional.empty();
    }
    double blurPx =
        DoubleStream.iterate(0.4, blur -> blur < 4, blur -> 1.08 * blur)
            .mapToObj(
                blur ->
                    new Point2(
                        blur,
                        cuts.stream()
                            .mapToDouble(
                                cut -> Math.sqrt(Math.max(0, cut.fit(blur, null).residual())))
                            .sum()))
            .min(Comparator.comparingDouble(Point2::y))
            .orElseThrow()
            .x();
    double darkness =
        quantile(cuts.stream().mapToDouble(cut -> cut.fit(blurPx, null).darkness()), 0.5);
    List<Measurement.Station> stations =
        cuts.stream()
            .map(
                cut -> {
                  // A wide station shows its own darkness, which debris may have changed.
                  Profile.Fit free = cut.fit(blurPx, null);
                  Profile.Fit fit =
                      free.widthPx() > 4 * blurPx && free.darkness() > darkness / 2
                          ? free
                          : cut.fit(blurPx, darkness);
                  return new Measurement.Station(cut.along, fit.widthPx() * cut.unitsPerPx);
                })
            .toList();
    return Optional.of(
        new Widths(
            stations, quantile(cuts.stream().mapToDouble(Cut::unitsPerPx), 0.5), blurPx, darkness));
  }

  private static Optional<Cut> cut(
      Fusion.Placed view,
      List<Point2> linePx,
      int index,
      double along,
      int halfWidthPx,
      WallScale scale) {
    int reach =
        Math.min(Math.max(TANGENT_REACH, halfWidthPx), Math.min(index, linePx.size() - 1 - index));
    Point2 before = linePx.get(index - reach);
    Point2 after = linePx.get(index + reach);
    Point2 centre = view.fromFirst().apply(linePx.get(index));
    Point2 start = view.fromFirst().apply(before);
    Point2 end = view.fromFirst().apply(after);
    double spanPx = start.distance(end);
    Point2 tangent = new Point2((end.x() - start.x()) / spanPx, (end.y() - start.y()) / spanPx);
    // A strip's area is its length times its width, in any of the three frames.
    double gain = view.fromFirst().areaGain(linePx.get(index));
    double viewPxPerFirstPx = gain * before.distance(after) / spanPx;
    double unitsPerPx =
        Math.abs(scale.toWall().areaGain(linePx.get(index)))
            / gain
            * spanPx
            / scale.toWall().apply(before).distance(scale.toWall().apply(after));
    if (!(viewPxPerFirstPx > 0.1 && viewPxPerFirstPx < 10)) {
      return Optional.empty();
    }
    double roughWidthPx = (2 * halfWidthPx - 1) * viewPxPerFirstPx;
    return Profile.sample(
            view.view(),
            centre,
            new Point2(-tangent.y(), tangent.x()),
            tangent,
            0.8 * roughWidthPx + MARGIN_PX)
        .map(profile -> new Cut(along, profile, unitsPerPx, roughWidthPx));
  }

  /** The width that this share of the stations is under. */
  double quantile(double share) {
    return quantile(stations.stream().mapToDouble(Measurement.Station::width), share);
  }

  private static double quantile(DoubleStream values, double share) {
    double[] sorted = values.sorted().toArray();
    return sorted[(int) Math.round(share * (sorted.length - 1))];
  }
}
