package dev.wrasse.core.cracks;

import org.jspecify.annotations.Nullable;

/** How a crack has changed between two measurements. */
public record Growth(Change length, Change width) {
  /** What can be said. {@code SMALLER} means that the two may not be of one crack. */
  public enum Finding {
    GROWN,
    WITHIN_UNCERTAINTY,
    SMALLER,
    NOT_COMPARABLE
  }

  /** The difference and its uncertainty, in millimetres; null if they can't be compared. */
  public record Change(Finding finding, @Nullable Double byMm, @Nullable Double uncertaintyMm) {
    private static final Change UNKNOWN = new Change(Finding.NOT_COMPARABLE, null, null);

    /** A value that may truly be smaller or larger than it reads can show change only one way. */
    private static Change of(
        Estimate before, Estimate after, boolean mayShowGrowth, boolean mayShowTheRest) {
      double byMm = after.value() - before.value();
      double uncertaintyMm =
          Math.hypot(before.high() - before.value(), after.high() - after.value());
      Finding finding =
          byMm > uncertaintyMm
              ? Finding.GROWN
              : byMm < -uncertaintyMm ? Finding.SMALLER : Finding.WITHIN_UNCERTAINTY;
      return mayShowGrowth && (finding == Finding.GROWN || mayShowTheRest)
          ? new Change(finding, byMm, uncertaintyMm)
          : UNKNOWN;
    }
  }

  public static Growth between(Measurement before, Measurement after) {
    if (!before.inMillimetres() || !after.inMillimetres()) {
      return new Growth(Change.UNKNOWN, Change.UNKNOWN);
    }
    return new Growth(
        Change.of(before.length(), after.length(), !before.openEnded(), !after.openEnded()),
        Change.of(
            before.width(), after.width(), !after.belowResolution(), !before.belowResolution()));
  }
}
