package dev.wrasse.core.fouling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps blade numbers steady from one assessment to the next, across losses of tracking. */
final class BladeNumbering {
  /** The best rotation must beat every other by this many points of cover to be believed. */
  private static final double MIN_MARGIN_POINTS = 4;

  private @Nullable Assessment last;
  private int lossesAtLast;
  private int shift;

  /** {@code last} is the stored assessment from before a restart, if there is one. */
  BladeNumbering(@Nullable Assessment last) {
    this.last = last;
    lossesAtLast = -1;
  }

  Assessment number(
      Cover rotor, List<Assessment.Blade> tracked, int frames, int losses, boolean byAzimuth) {
    Assessment.Identity identity =
        byAzimuth
            ? Assessment.Identity.AZIMUTH
            : losses == lossesAtLast ? Assessment.Identity.TRACKED : rematch(tracked);
    shift = byAzimuth ? 0 : shift;
    lossesAtLast = losses;
    last = new Assessment(rotor, rotated(tracked, shift), identity, frames);
    return last;
  }

  private Assessment.Identity rematch(List<Assessment.Blade> tracked) {
    Assessment before = last;
    if (before == null || before.blades().size() != tracked.size()) {
      shift = 0;
      return Assessment.Identity.LOST;
    }
    ToDoubleFunction<Integer> mismatch = by -> mismatchPoints(before, rotated(tracked, by));
    List<Integer> shifts =
        IntStream.range(0, tracked.size())
            .boxed()
            .sorted(Comparator.comparingDouble(mismatch))
            .toList();
    shift = shifts.get(0);
    return mismatch.applyAsDouble(shifts.get(1)) - mismatch.applyAsDouble(shift)
                >= MIN_MARGIN_POINTS
            && tracked.stream().allMatch(blade -> blade.cover() != null)
        ? Assessment.Identity.MATCHED
        : Assessment.Identity.LOST;
  }

  private static double mismatchPoints(Assessment before, List<Assessment.Blade> now) {
    double points = 0;
    for (int index = 0; index < now.size(); index++) {
      Double was = before.percentOf(index);
      Cover is = now.get(index).cover();
      points += was == null || is == null ? 0 : Math.abs(is.percent() - was);
    }
    return points;
  }

  private static List<Assessment.Blade> rotated(List<Assessment.Blade> blades, int by) {
    List<Assessment.Blade> copy = new ArrayList<>(blades);
    Collections.rotate(copy, by);
    return copy;
  }
}
