package dev.wrasse.agent.report;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.dam.DiveRecord;
import dev.wrasse.agent.dam.MissionRecord;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.cracks.Growth;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.plot.Chart;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dive's cracks by station and elevation. */
final class DiveReport {
  private static final int MAX_PICTURES = 300;

  private final Path dataDir;
  private final Table.Row<DiveRecord> dive;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Table.Row<MissionRecord>> missions;

  /** {@code growth} is since the finding that this one is linked to, if both are measured. */
  record Entry(
      long id,
      Instant recordedAt,
      List<String> pictures,
      Finding.CrackFound crack,
      @Nullable Growth growth) {
    boolean isDismissed() {
      return crack.review().state() == Finding.Review.State.DISMISSED;
    }
  }

  DiveReport(Store store, Path dataDir, Table.Row<DiveRecord> dive) throws IOException {
    this.dataDir = dataDir;
    this.dive = dive;
    missions = MissionRecord.table(store).where("$.brief.dive", dive.id(), dive.id());
    for (Table.Row<Finding> row : store.findings().where("$.crack.dive", dive.id(), dive.id())) {
      Finding.CrackFound crack = requireNonNull(row.body().crack());
      Long sameAs = crack.review().sameAs();
      Measurement before =
          sameAs == null
              ? null
              : requireNonNull(store.findings().require(sameAs).body().crack()).measurement();
      entries.add(
          new Entry(
              row.id(),
              row.body().recordedAt(),
              row.body().pictures(),
              crack,
              before == null || crack.measurement() == null
                  ? null
                  : Growth.between(before, crack.measurement())));
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> naturalOrder(entry.crack.station()))
            .thenComparingDouble(entry -> Objects.requireNonNullElse(entry.crack.depthM(), 0.0)));
  }

  /** So that monolith 10 follows monolith 9. */
  private static String naturalOrder(String station) {
    return Pattern.compile("\\d{1,8}")
        .matcher(station.toLowerCase(Locale.ROOT))
        .replaceAll(digits -> "0".repeat(8 - digits.group().length()) + digits.group());
  }

  Report make() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(
        Sizes.joined(
            List.of(
                "finding",
                "dive",
                "station",
                "elevation_m",
                "depth_m",
                "recorded_at",
                "source",
                "review",
                "note",
                "same_as",
                "mission",
                "mission_name"),
            Sizes.COLUMNS));
    for (Entry entry : entries) {
      Finding.CrackFound crack = entry.crack;
      String missionName =
          missions.stream()
              .filter(row -> Objects.equals(row.id(), crack.mission()))
              .map(row -> row.body().name())
              .findAny()
              .orElse("");
      rows.add(
          Sizes.joined(
              Report.row(
                  entry.id,
                  dive.body().name(),
                  crack.station(),
                  crack.elevationM(),
                  crack.depthM(),
                  entry.recordedAt,
                  crack.source(),
                  crack.review().state(),
                  crack.review().note(),
                  crack.review().sameAs(),
                  crack.mission(),
                  missionName),
              Sizes.cells(crack.measurement())));
    }
    return new Report(
        "dive-" + dive.id(),
        this::page,
        rows,
        Map.of("dive", dive, "findings", entries, "missions", missions));
  }

  private String page() {
    DiveRecord record = dive.body();
    List<Entry> cracks = entries.stream().filter(entry -> !entry.isDismissed()).toList();
    long confirmed =
        cracks.stream()
            .filter(entry -> entry.crack.review().state() == Finding.Review.State.CONFIRMED)
            .count();
    Page page =
        new Page(
            dataDir, "Dive " + dive.id() + (record.name().isEmpty() ? "" : ": " + record.name()));
    page.headline(
        "Cracks: " + cracks.size() + ", of which the pilot has confirmed " + confirmed + ".");
    page.facts(
        "From", Page.time(record.startedAt()),
        "To", record.ended() ? Page.time(record.updatedAt()) : "still open",
        "Water level", Page.number(record.waterLevelM(), 2, " m"),
        "Wall seen", Page.number(record.totalAreaM2(), 1, " m²"),
        "Smallest detectable width",
            Page.number(
                record.smallestWidthMm(), 1, " mm, live, where the vehicle was furthest off"),
        "Dismissed by the pilot",
            entries.stream()
                .filter(Entry::isDismissed)
                .map(entry -> String.valueOf(entry.id))
                .reduce((a, b) -> a + ", " + b)
                .map(ids -> "findings " + ids)
                .orElse("none"));
    Stream.concat(
            cracks.stream().map(entry -> entry.crack.station()),
            record.areaSeenM2().keySet().stream())
        .distinct()
        .sorted(Comparator.comparing(DiveReport::naturalOrder))
        .forEach(
            station ->
                addStation(
                    page,
                    station,
                    cracks.stream()
                        .filter(entry -> entry.crack.station().equals(station))
                        .toList()));
    addPictures(page, cracks);
    addTrack(page, cracks);
    page.section("Limits");
    page.bullets(
        Stream.concat(
                Stream.of(
                    "Only the wall seen is reported on. Wall behind plants or over 3 m away, and cracks finer than the smallest detectable width, are not known to be sound.",
                    "The area seen needs a position and a sonar. Without a position, a crack that is visited twice is listed twice."),
                Sizes.LIMITS.stream())
            .toList());
    return page.render();
  }

  private void addStation(Page page, String station, List<Entry> cracks) {
    page.section(station.isEmpty() ? "No station named" : station);
    page.paragraph(
        "Wall seen: "
            + Page.number(dive.body().areaSeenM2().get(station), 1, " m²")
            + "."
            + (cracks.isEmpty() ? " No crack was found in it." : ""));
    if (!cracks.isEmpty()) {
      page.grid(
          List.of("Finding", "Elevation", "Depth", "Length", "Width", "Grade", "Review"),
          cracks.stream().map(DiveReport::cells).toList());
    }
  }

  private static List<String> cells(Entry entry) {
    Finding.CrackFound crack = entry.crack;
    Finding.Review review = crack.review();
    return List.of(
        String.valueOf(entry.id),
        Page.number(crack.elevationM(), 2, " m"),
        Page.number(crack.depthM(), 2, " m"),
        Sizes.length(crack.measurement()),
        Sizes.width(crack.measurement()),
        Sizes.grade(crack.measurement()),
        Page.words(review.state())
            + (review.note().isEmpty() ? "" : ": " + review.note())
            + (review.sameAs() == null ? "" : ". Same as finding " + review.sameAs())
            + (entry.growth == null
                ? ""
                : "; length "
                    + Sizes.change(entry.growth.length())
                    + ", width "
                    + Sizes.change(entry.growth.width())));
  }

  private static void addPictures(Page page, List<Entry> cracks) {
    List<Page.Figure> figures =
        cracks.stream()
            .filter(entry -> !entry.pictures.isEmpty())
            .map(
                entry ->
                    new Page.Figure(
                        entry.pictures.get(0),
                        "Finding " + entry.id + ", " + Page.time(entry.recordedAt)))
            .toList();
    if (!figures.isEmpty()) {
      page.section(
          figures.size() > MAX_PICTURES ? "Pictures of the first " + MAX_PICTURES : "Pictures");
      page.pictures(
          figures.subList(0, Math.min(MAX_PICTURES, figures.size())), figures.size() > 20 ? 3 : 2);
    }
  }

  private void addTrack(Page page, List<Entry> cracks) {
    if (dive.body().trackM().isEmpty()) {
      return;
    }
    page.section("Track");
    page.chart(
        new Chart(
            "east, m",
            "north, m",
            true,
            List.of(
                new Chart.Series(
                    "track",
                    true,
                    dive.body().trackM().stream()
                        .map(point -> new Chart.Point(point.getY(), point.getX()))
                        .toList()),
                new Chart.Series(
                    "cracks",
                    false,
                    cracks.stream()
                        .map(Entry::crack)
                        .filter(crack -> crack.eastM() != null)
                        .map(
                            crack ->
                                new Chart.Point(
                                    requireNonNull(crack.eastM()), requireNonNull(crack.northM())))
                        .toList()))),
        "From above, in this dive's own frame.");
  }
}
