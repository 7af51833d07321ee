package dev.wrasse.agent.report;

import dev.wrasse.core.cracks.Estimate;
import dev.wrasse.core.cracks.Growth;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.plot.Chart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Measurements and growth, in words and as columns. */
public final class Sizes {
  static final List<String> COLUMNS =
      List.of(
          "unit",
          "length",
          "length_low",
          "length_high",
          "open_ended",
          "width",
          "width_low",
          "width_high",
          "max_width",
          "below_resolution",
          "orientation_deg",
          "grade");

  static final List<String> LIMITS =
      List.of(
          "Cracks were found by a model that learnt from generated scenes and photographs taken in air. An engineer should check each against its picture.",
          "Ranges in brackets held the true value about nine times in ten on generated walls. They have not been checked under water.",
          "Widths are those of the dark opening at the surface. Silt, growth and chamfered edges change them.");

  private Sizes() {}

  private static String estimate(Estimate estimate, int decimals, String unit) {
    return estimate.low() == 0 && estimate.value() == estimate.high()
        ? "under " + Page.number(estimate.high(), decimals, " " + unit)
        : Page.number(estimate.value(), decimals, " " + unit)
            + " ("
            + Page.number(estimate.low(), decimals, "")
            + " to "
            + Page.number(estimate.high(), decimals, ")");
  }

  static String length(@Nullable Measurement size) {
    return size == null
        ? "not measured"
        : (size.openEnded() ? "at least " : "") + estimate(size.length(), 0, size.unit());
  }

  static String width(@Nullable Measurement size) {
    return size == null
        ? "not measured"
        : (size.belowResolution() ? "below resolution: " : "")
            + estimate(size.width(), 1, size.unit());
  }

  static String widest(Measurement size) {
    return estimate(size.maxWidth(), 1, size.unit());
  }

  static String grade(@Nullable Measurement size) {
    return size == null || size.grade() == null ? "none" : Page.words(size.grade());
  }

  public static String sentence(Measurement size) {
    return "Length " + length(size) + "; width " + width(size) + "; grade " + grade(size) + ".";
  }

  static String change(Growth.Change change) {
    return Page.words(change.finding())
        + (change.byMm() == null
            ? ""
            : String.format(
                Locale.ROOT, " (%+.1f ± %.1f mm)", change.byMm(), change.uncertaintyMm()));
  }

  static List<@Nullable Object> cells(@Nullable Measurement size) {
    return size == null
        ? Collections.nCopies(COLUMNS.size(), null)
        : Report.row(
            size.unit(),
            size.length().value(),
            size.length().low(),
            size.length().high(),
            size.openEnded(),
            size.width().value(),
            size.width().low(),
            size.width().high(),
            size.maxWidth().value(),
            size.belowResolution(),
            size.orientationDeg(),
            size.grade());
  }

  static List<@Nullable Object> joined(
      List<? extends @Nullable Object> first, List<? extends @Nullable Object> second) {
    List<@Nullable Object> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  static Chart.Series profile(String name, Measurement size) {
    return new Chart.Series(
        name,
        true,
        size.profile().stream()
            .map(station -> new Chart.Point(station.along(), station.width()))
            .toList());
  }
}
