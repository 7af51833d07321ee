package dev.wrasse.agent.report;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.dam.MissionRecord;
import dev.wrasse.agent.dam.Survey;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.cracks.Growth;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.plot.Chart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of one mission, and the comparison of two. */
record MissionReport(Path dataDir) {
  private static final String COLOURS =
      "Red is crack, yellow hides the wall, and purple was seen by no view.";

  Report of(Table.Row<MissionRecord> row) {
    return new Report("mission-" + row.id(), () -> page(row), rows(List.of(row)), row);
  }

  private static @Nullable Measurement sizeOf(MissionRecord mission) {
    return mission.survey() == null ? null : mission.survey().measurement();
  }

  private static List<List<@Nullable Object>> rows(List<Table.Row<MissionRecord>> missions) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(
        Sizes.joined(
            List.of("mission", "name", "started_at", "outcome", "views", "finding", "depth_m"),
            Sizes.COLUMNS));
    for (Table.Row<MissionRecord> row : missions) {
      MissionRecord mission = row.body();
      rows.add(
          Sizes.joined(
              Report.row(
                  row.id(),
                  mission.name(),
                  mission.startedAt(),
                  mission.outcome(),
                  mission.views().size(),
                  mission.finding(),
                  mission.face().originM().getZ()),
              Sizes.cells(sizeOf(mission))));
    }
    return rows;
  }

  private String page(Table.Row<MissionRecord> row) {
    MissionRecord mission = row.body();
    Survey survey = mission.survey();
    Measurement size = sizeOf(mission);
    Page page =
        new Page(
            dataDir,
            "Mission " + row.id() + (mission.name().isEmpty() ? "" : ": " + mission.name()));
    page.headline(
        size != null
            ? Sizes.sentence(size)
            : survey != null
                ? "No crack was measured at the target."
                : "This mission's views have not been fused, so nothing is measured.");
    page.facts(
        "Started", Page.time(mission.startedAt()),
        "Outcome",
            Page.words(mission.outcome())
                + (mission.reason() == null ? "" : ": " + mission.reason().words())
                + ", "
                + Page.words(mission.mode())
                + ", "
                + mission.views().size()
                + " of "
                + mission.plannedViews()
                + " views",
        "Target's depth", Page.number(mission.face().originM().getZ(), 2, " m"),
        "Smallest detectable width",
            Page.number(
                survey == null ? null : survey.smallestWidthMm(), 1, " mm, in clear water"));
    if (survey != null) {
      page.pictures(
          List.of(
              new Page.Figure(
                  survey.pictures().get(0),
                  String.format(
                      Locale.ROOT,
                      "The fused view: %.1f%% was recovered from other views, and %.1f%% is unseen. %s",
                      100 * survey.recoveredShare(),
                      100 * survey.unseenShare(),
                      COLOURS))),
          1);
    }
    if (size != null) {
      addMeasurement(page, size);
    }
    if (survey != null && survey.proposal() != null) {
      page.paragraph("Left open: " + survey.proposal().reason() + ".");
    }
    addViews(page, mission);
    page.section("Limits");
    page.bullets(
        Stream.of(
                mission.assumptions().stream().map(words -> "Assumed: " + words + "."),
                Stream.of(
                    "Wall that is unseen, and cracks finer than the smallest detectable width, are not reported as sound."),
                Stream.ofNullable(size)
                    .filter(known -> !known.inMillimetres())
                    .map(
                        known ->
                            "Sizes are in pixels, as millimetres need a calibrated camera and a sonar range."),
                Sizes.LIMITS.stream())
            .flatMap(sentences -> sentences)
            .toList());
    return page.render();
  }

  private static void addMeasurement(Page page, Measurement size) {
    page.section("Measurement");
    page.facts(
        "Length", Sizes.length(size),
        "Of that, unseen", Page.number(size.unseenLength(), 0, " " + size.unit()),
        "Median width",
            Sizes.width(size)
                + (size.resolvingRangeM() == null
                    ? ""
                    : Page.number(size.resolvingRangeM(), 2, " m")
                        .replaceFirst("^", "; measure it from within ")),
        "Widest tenth", Sizes.widest(size),
        "Orientation", Page.number(size.orientationDeg(), 0, "° anticlockwise from level"),
        "Grade", Sizes.grade(size));
    if (!size.belowResolution()) {
      page.chart(
          new Chart(
              "along the crack, " + size.unit(),
              "width, " + size.unit(),
              false,
              List.of(Sizes.profile("width", size))),
          "Width along the crack's longest path.");
    }
  }

  private static void addViews(Page page, MissionRecord mission) {
    page.section("Views");
    Map<String, String> rejections = new HashMap<>();
    Stream.ofNullable(mission.survey())
        .flatMap(survey -> survey.views().stream())
        .forEach(
            view ->
                rejections.put(
                    view.source(),
                    view.rejection() == null ? "fused" : "rejected: " + view.rejection()));
    page.pictures(
        mission.views().stream()
            .map(
                saved ->
                    new Page.Figure(
                        saved.picture().replace(".png", "-overlay.jpg"),
                        String.format(
                            Locale.ROOT,
                            "View %d at %.0f°, %s",
                            saved.view().index() + 1,
                            saved.view().azimuthDeg(),
                            rejections.getOrDefault(saved.picture(), "not fused"))))
            .toList(),
        3);
    List<Chart.Point> cameras =
        mission.views().stream()
            .map(saved -> mission.face().toLevel(saved.view().camera().positionM()))
            .map(level -> new Chart.Point(level.getX(), -level.getY()))
            .toList();
    page.chart(
        new Chart(
            "along the face, m",
            "towards the face, m",
            true,
            List.of(
                new Chart.Series(
                    "vehicle's track",
                    true,
                    Stream.ofNullable(mission.trackM())
                        .flatMap(List::stream)
                        .map(point -> new Chart.Point(point.x(), -point.y()))
                        .toList()),
                new Chart.Series("target", false, List.of(new Chart.Point(0, 0))),
                new Chart.Series("camera at each view", false, cameras))),
        "The flight from above.");
  }

  Report comparing(Table.Row<MissionRecord> one, Table.Row<MissionRecord> other) {
    List<Table.Row<MissionRecord>> both =
        Stream.of(one, other).sorted(Comparator.comparingLong(Table.Row::id)).toList();
    List<Measurement> sizes =
        both.stream()
            .map(
                row ->
                    Optional.ofNullable(sizeOf(row.body()))
                        .orElseThrow(
                            () ->
                                new BadInputException(
                                    "mission " + row.id() + " measured no crack")))
            .toList();
    Growth growth = Growth.between(sizes.get(0), sizes.get(1));
    return new Report(
        "compare-" + both.get(0).id() + "-" + both.get(1).id(),
        () -> comparison(both, sizes, growth),
        rows(both),
        Map.of("growth", growth, "missions", both));
  }

  private String comparison(
      List<Table.Row<MissionRecord>> both, List<Measurement> sizes, Growth growth) {
    Page page =
        new Page(
            dataDir, "Missions " + both.get(0).id() + " and " + both.get(1).id() + " compared");
    page.headline(
        "Length: "
            + Sizes.change(growth.length())
            + ". Width: "
            + Sizes.change(growth.width())
            + ".");
    page.grid(
        List.of("Mission", "Name", "Started", "Depth", "Length", "Median width", "Grade"),
        IntStream.range(0, 2)
            .mapToObj(
                i -> {
                  MissionRecord mission = both.get(i).body();
                  return List.of(
                      String.valueOf(both.get(i).id()),
                      mission.name(),
                      Page.time(mission.startedAt()),
                      Page.number(mission.face().originM().getZ(), 2, " m"),
                      Sizes.length(sizes.get(i)),
                      Sizes.width(sizes.get(i)),
                      Sizes.grade(sizes.get(i)));
                })
            .toList());
    page.pictures(
        both.stream()
            .map(
                row ->
                    new Page.Figure(
                        requireNonNull(row.body().survey()).pictures().get(0),
                        "Mission " + row.id() + ". " + COLOURS))
            .toList(),
        2);
    if (sizes.stream().allMatch(size -> size.inMillimetres() && !size.belowResolution())) {
      page.chart(
          new Chart(
              "along the crack, mm",
              "width, mm",
              false,
              List.of(
                  Sizes.profile("earlier", sizes.get(0)), Sizes.profile("later", sizes.get(1)))),
          "Each profile starts from its own end of the crack.");
    }
    page.section("Limits");
    page.bullets(
        Stream.concat(
                Stream.of(
                    "Wrasse does not check that these are one crack: compare the pictures.",
                    "A change counts only beyond both measurements' uncertainty. A size in pixels, a crack that ran out of view, or one below resolution may not be comparable."),
                Sizes.LIMITS.stream())
            .toList());
    return page.render();
  }
}
