package dev.wrasse.core.viewpoints;

import dev.wrasse.core.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Spreads viewpoints over the open parts of an arc by descent on the dam paper's cost (Eq. 19a).
 *
 * <p>The paper's fixed, unconstrained step leaves the arc and reorders the points. Here the step
 * decays and each point is projected back into its sector. A point can't cross a blocked sector
 * that way, so each promising way of sharing the points between sectors is tried.
 */
final class Distribution {
  private static final int MAX_SECTORS = 6;
  private static final double MIN_SPACING_DEG = 1;
  private static final double EVENNESS_WEIGHT = 0.5;
  private static final double COVERAGE_WEIGHT = 0.5;
  private static final int STEPS = 6000;
  private static final double FIRST_STEP_DEG = 0.3;
  private static final double LAST_STEP_DEG = 0.0003;
  private static final double MOMENTUM = 0.9;

  private Distribution() {}

  /** Rising azimuths. The first and last are the ends of the open arc, for the widest baseline. */
  static List<Double> over(List<Sector> open, int views) {
    BadInputException.requireInRange(
        "the number of separate open sectors", open.size(), 1, MAX_SECTORS);
    List<List<Sector>> sharings = new ArrayList<>();
    share(open, 0, views, new ArrayList<>(), sharings);
    sharings.sort(Comparator.comparingDouble(Distribution::costFloor));
    double[] best = null;
    for (List<Sector> homes : sharings) {
      if (best != null && costFloor(homes) >= cost(best)) {
        break;
      }
      double[] found = descend(homes);
      if (spacings(found).min().orElseThrow() >= MIN_SPACING_DEG
          && (best == null || cost(found) < cost(best))) {
        best = found;
      }
    }
    if (best == null) {
      throw new BadInputException("the open arc is too short for " + views + " views");
    }
    return Arrays.stream(best).boxed().toList();
  }

  /** Lists every assignment of a home sector to each point that uses both end sectors. */
  private static void share(
      List<Sector> open, int index, int views, List<Sector> homes, List<List<Sector>> sharings) {
    int left = views - homes.size();
    boolean last = index == open.size() - 1;
    int room = 1 + (int) (open.get(index).widthDeg() / MIN_SPACING_DEG);
    for (int count = last ? left : index == 0 ? 1 : 0;
        count <= Math.min(room, last ? left : left - 1);
        count++) {
      List<Sector> more = new ArrayList<>(homes);
      more.addAll(Collections.nCopies(count, open.get(index)));
      if (last) {
        sharings.add(more);
      } else {
        share(open, index + 1, views, more, sharings);
      }
    }
  }

  /** Eq. 19a, in degrees. */
  static double cost(double[] azimuthsDeg) {
    int last = azimuthsDeg.length - 1;
    double unevenness = 0;
    for (int i = 1; i < last; i++) {
      unevenness += Math.abs(azimuthsDeg[i + 1] - 2 * azimuthsDeg[i] + azimuthsDeg[i - 1]);
    }
    double evenDeg = (azimuthsDeg[last] - azimuthsDeg[0]) / last;
    return EVENNESS_WEIGHT * unevenness
        + COVERAGE_WEIGHT * (evenDeg - spacings(azimuthsDeg).min().orElseThrow());
  }

  private static DoubleStream spacings(double[] azimuthsDeg) {
    return IntStream.range(1, azimuthsDeg.length)
        .mapToDouble(i -> azimuthsDeg[i] - azimuthsDeg[i - 1]);
  }

  /**
   * No placement in these homes costs less: some spacing is at most this small, some this large.
   */
  private static double costFloor(List<Sector> homes) {
    int last = homes.size() - 1;
    double evenDeg = (homes.get(last).toDeg() - homes.get(0).fromDeg()) / last;
    double narrowestDeg = evenDeg;
    double widestDeg = evenDeg;
    for (int i = 0; i < last; i++) {
      for (int j = i + 1; j <= last; j++) {
        narrowestDeg =
            Math.min(narrowestDeg, (homes.get(j).toDeg() - homes.get(i).fromDeg()) / (j - i));
        widestDeg = Math.max(widestDeg, (homes.get(j).fromDeg() - homes.get(i).toDeg()) / (j - i));
      }
    }
    return EVENNESS_WEIGHT * (widestDeg - narrowestDeg)
        + COVERAGE_WEIGHT * (evenDeg - narrowestDeg);
  }

  private static double[] descend(List<Sector> homes) {
    int last = homes.size() - 1;
    double fromDeg = homes.get(0).fromDeg();
    double spanDeg = homes.get(last).toDeg() - fromDeg;
    double[] azimuthsDeg =
        IntStream.rangeClosed(0, last)
            .mapToDouble(i -> homes.get(i).clamp(fromDeg + spanDeg * i / last))
            .toArray();
    double[] velocity = new double[last + 1];
    double[] start = azimuthsDeg.clone();
    for (int step = 0; step < STEPS; step++) {
      double stepDeg =
          FIRST_STEP_DEG * Math.pow(LAST_STEP_DEG / FIRST_STEP_DEG, (double) step / STEPS);
      double[] gradient = gradient(azimuthsDeg, 10 * stepDeg);
      for (int i = 1; i < last; i++) {
        double moved =
            homes.get(i).clamp(azimuthsDeg[i] + MOMENTUM * velocity[i] - stepDeg * gradient[i]);
        velocity[i] = moved - azimuthsDeg[i];
        azimuthsDeg[i] = moved;
      }
    }
    return cost(start) <= cost(azimuthsDeg) ? start : azimuthsDeg;
  }

  /**
   * The cost has corners where descent would stall, so they are rounded over {@code roundingDeg}.
   */
  private static double[] gradient(double[] azimuthsDeg, double roundingDeg) {
    int last = azimuthsDeg.length - 1;
    double[] gradient = new double[last + 1];
    for (int i = 1; i < last; i++) {
      double bend = azimuthsDeg[i + 1] - 2 * azimuthsDeg[i] + azimuthsDeg[i - 1];
      double slope = EVENNESS_WEIGHT * bend / Math.sqrt(bend * bend + roundingDeg * roundingDeg);
      gradient[i - 1] += slope;
      gradient[i] -= 2 * slope;
      gradient[i + 1] += slope;
    }
    double[] spacingsDeg = spacings(azimuthsDeg).toArray();
    double narrowestDeg = Arrays.stream(spacingsDeg).min().orElseThrow();
    double[] shares =
        Arrays.stream(spacingsDeg)
            .map(spacing -> Math.exp((narrowestDeg - spacing) / roundingDeg))
            .toArray();
    double total = Arrays.stream(shares).sum();
    for (int i = 0; i < last; i++) {
      gradient[i] += COVERAGE_WEIGHT * shares[i] / total;
      gradient[i + 1] -= COVERAGE_WEIGHT * shares[i] / total;
    }
    return gradient;
  }
}
