package dev.wrasse.core.cracks;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One crack's size.
 *
 * @param unit {@code mm}, or {@code px} of the first view where calibration or range is lacking
 * @param length with its branches, as a tape would follow them
 * @param unseenLength the part of that length that no view saw, and that joins seen pieces
 * @param openEnded whether it runs out of the picture or behind something, and so may be longer
 * @param width the median along it
 * @param maxWidth what a tenth of it exceeds
 * @param belowResolution if so, the widths are only upper bounds
 * @param resolvingRangeM the camera's distance from which a crack below resolution could be
 *     measured
 * @param orientationDeg anticlockwise from level, as seen from the water: 90 is upright
 * @param grade null without millimetres, or if an upper bound leaves it open
 * @param profile along the longest path
 */
public record Measurement(
    String unit,
    Estimate length,
    double unseenLength,
    boolean openEnded,
    Estimate width,
    Estimate maxWidth,
    boolean belowResolution,
    @Nullable Double resolvingRangeM,
    double orientationDeg,
    Grading.@Nullable Grade grade,
    List<Station> profile) {
  public static final String MILLIMETRES = "mm";
  public static final String PIXELS = "px";

  /** The width at a distance along the crack. */
  public record Station(double along, double width) {}

  public boolean inMillimetres() {
    return unit.equals(MILLIMETRES);
  }
}
