package dev.wrasse.agent.report;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Table;
import dev.wrasse.agent.turbine.Dated;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Cover;
import dev.wrasse.core.plot.Chart;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A turbine's cover and flags over a period. */
record TurbineReport(
    Path dataDir, TurbineSettings settings, List<Dated> history, List<Table.Row<Finding>> flags) {
  private static final int MAX_PLOTTED = 400;

  Report make() {
    int blades = settings.view().blades();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(
        Sizes.joined(
            List.of("time", "rotor_percent", "worst_percent", "grade", "blade_identity"),
            IntStream.rangeClosed(1, blades)
                .mapToObj(blade -> "blade_" + blade + "_percent")
                .toList()));
    for (Dated dated : history) {
      Assessment assessment = dated.assessment();
      List<@Nullable Object> row =
          new ArrayList<>(
              Report.row(
                  dated.time(),
                  assessment.rotor().percent(),
                  assessment.worstPercent(),
                  settings.flag().gradeOf(assessment.worstPercent()),
                  assessment.identity()));
      IntStream.range(0, blades).forEach(blade -> row.add(assessment.percentOf(blade)));
      rows.add(row);
    }
    String name =
        "turbine-"
            + LocalDate.ofInstant(history.get(0).time(), ZoneOffset.UTC)
            + "-to-"
            + LocalDate.ofInstant(latest().time(), ZoneOffset.UTC);
    return new Report(name, this::page, rows, Map.of("assessments", history, "flags", flags));
  }

  private Dated latest() {
    return history.get(history.size() - 1);
  }

  private String page() {
    Assessment last = latest().assessment();
    Page page = new Page(dataDir, "Turbine fouling");
    page.headline(
        String.format(
            Locale.ROOT,
            "At the last assessment the worst blade was %.0f%% covered, which is %s.",
            last.worstPercent(),
            Page.words(settings.flag().gradeOf(last.worstPercent()))));
    page.facts(
        "From",
        Page.time(history.get(0).time()),
        "To",
        Page.time(latest().time()),
        "Assessments kept",
        String.valueOf(history.size()),
        "Longest gap between them",
        Page.number(
            IntStream.range(1, history.size())
                .mapToDouble(
                    i ->
                        Duration.between(history.get(i - 1).time(), history.get(i).time())
                                .toMinutes()
                            / 60.0)
                .max()
                .orElse(0),
            1,
            " h"),
        "The flag rises at",
        Page.number(settings.flag().raisePercent(), 0, "% on the worst blade"));
    page.section("Cover");
    page.chart(
        new Chart(
            "days from the start",
            "cover, %",
            false,
            IntStream.rangeClosed(0, settings.view().blades()).mapToObj(this::series).toList()),
        "Each blade, and the whole rotor.");
    page.grid(
        List.of("Blade", "Cover at the end", "Each fifth, root to tip"),
        IntStream.range(0, last.blades().size())
            .mapToObj(
                index -> {
                  Assessment.Blade blade = last.blades().get(index);
                  Cover cover = blade.cover();
                  return List.of(
                      String.valueOf(index + 1),
                      cover == null
                          ? "not seen"
                          : String.format(
                              Locale.ROOT,
                              "%.0f%% (%.0f to %.0f)",
                              cover.percent(),
                              cover.lowPercent(),
                              cover.highPercent()),
                      blade.profilePercent().stream()
                          .map(percent -> Page.number(percent, 0, "%"))
                          .collect(Collectors.joining(", ")));
                })
            .toList());
    page.section("Flags raised");
    if (flags.isEmpty()) {
      page.paragraph("Fouling raised no flag in this period.");
    }
    for (Table.Row<Finding> flag : flags) {
      page.paragraph(
          Page.time(flag.body().recordedAt())
              + ": the worst blade was "
              + Page.number(requireNonNull(flag.body().fouling()).worstPercent(), 0, "% covered."));
      page.pictures(
          flag.body().pictures().stream()
              .limit(2)
              .map(
                  file ->
                      new Page.Figure(
                          file,
                          file.contains("overlay")
                              ? "Red is fouling, and green is clean blade."
                              : "As the camera saw it."))
              .toList(),
          2);
    }
    page.section("Limits");
    page.bullets(
        List.of(
            "Cover is the share of the side that faces the camera. Times with no assessment are not known to be clean.",
            "The model learnt from generated rotors. Assessments from before it was commissioned are included.",
            "Blade numbers follow the turbine's own only with an azimuth register."));
    return page.render();
  }

  /** Series 0 is the rotor. A long period is plotted as the mean of each stretch. */
  private Chart.Series series(int blade) {
    int stretch = history.size() / MAX_PLOTTED + 1;
    List<Chart.Point> points = new ArrayList<>();
    for (int from = 0; from < history.size(); from += stretch) {
      double days =
          Duration.between(history.get(0).time(), history.get(from).time()).toSeconds() / 86_400.0;
      history.subList(from, Math.min(history.size(), from + stretch)).stream()
          .map(
              dated ->
                  blade == 0
                      ? Double.valueOf(dated.assessment().rotor().percent())
                      : dated.assessment().percentOf(blade - 1))
          .filter(Objects::nonNull)
          .mapToDouble(Double::doubleValue)
          .average()
          .ifPresent(percent -> points.add(new Chart.Point(days, percent)));
    }
    return new Chart.Series(blade == 0 ? "rotor" : "blade " + blade, true, points);
  }
}
