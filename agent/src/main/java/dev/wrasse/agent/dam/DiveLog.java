package dev.wrasse.agent.dam;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.cracks.AreaSeen;
import dev.wrasse.core.cracks.Detection;
import dev.wrasse.core.cracks.Vantage;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.drivers.MonotonicClock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the dive in progress. One opens when there is something to record, and ends on the pilot's
 * word or after a long rest.
 */
final class DiveLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DiveLog.class);
  private static final Duration REST = Duration.ofMinutes(30);
  private static final int MAX_TRACK_POINTS = 1000;

  private final Table<DiveRecord> dives;
  private final Metronome looks = new Metronome(0.5);
  private final Metronome saves = new Metronome(10);
  private volatile Table.@Nullable Row<DiveRecord> open;
  private AreaSeen area = new AreaSeen();
  private double trackStepM = 0.25;
  private double activeS = MonotonicClock.nowS();

  /** A dive that a restart interrupted carries on. */
  DiveLog(Store store) throws IOException {
    dives = DiveRecord.table(store);
    open = dives.newest(1).stream().filter(row -> !row.body().ended()).findAny().orElse(null);
    if (open != null
        && Duration.between(open.body().updatedAt(), Instant.now()).abs().compareTo(REST) > 0) {
      dives.patch(open.id(), Map.of("ended", true));
      open = null;
    }
  }

  Optional<Table.Row<DiveRecord>> open() {
    return Optional.ofNullable(open);
  }

  synchronized Table.Row<DiveRecord> current() throws IOException {
    activeS = MonotonicClock.nowS();
    return open != null ? open : start(DiveRecord.Changes.NONE);
  }

  synchronized Table.Row<DiveRecord> start(DiveRecord.Changes changes) throws IOException {
    end();
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    DiveRecord dive =
        new DiveRecord("", now, now, false, "", null, Map.of(), null, List.of()).with(changes);
    Table.Row<DiveRecord> row = new Table.Row<>(dives.add(dive), dive);
    open = row;
    area = new AreaSeen();
    trackStepM = 0.25;
    activeS = MonotonicClock.nowS();
    LOG.atInfo().addKeyValue("dive", row.id()).log("dive started");
    return row;
  }

  synchronized Table.Row<DiveRecord> change(DiveRecord.Changes changes) throws IOException {
    Table.Row<DiveRecord> before = current();
    Table.Row<DiveRecord> after = new Table.Row<>(before.id(), before.body().with(changes));
    dives.put(after.id(), after.body());
    open = after;
    return after;
  }

  /** Returns whether one was open. */
  synchronized boolean end() throws IOException {
    Table.Row<DiveRecord> row = open;
    if (row != null) {
      dives.put(row.id(), row.body());
      dives.patch(row.id(), Map.of("ended", true));
      open = null;
      LOG.atInfo().addKeyValue("dive", row.id()).log("dive ended");
    }
    return row != null;
  }

  /** Called for each frame, and now and then without one. */
  synchronized void observe(
      boolean armed, Analysis.@Nullable Cracks frame, @Nullable Vantage vantage)
      throws IOException {
    double nowS = MonotonicClock.nowS();
    if (!armed && nowS - activeS > REST.toSeconds()) {
      end();
    }
    if (!armed || frame == null || vantage == null || !looks.due(nowS)) {
      return;
    }
    Table.Row<DiveRecord> row = current();
    DiveRecord dive = row.body();
    double addedM2 =
        frame.visibility() == Visibility.CLEAR
            ? area.add(vantage, frame.segmentation().classes())
            : 0;
    Map<String, Double> areas = new TreeMap<>(dive.areaSeenM2());
    Double smallestMm = dive.smallestWidthMm();
    if (addedM2 > 0) {
      areas.merge(dive.station(), addedM2, Double::sum);
      double rangeM =
          Math.min(Detection.MAX_RANGE_M, vantage.rangeM().orElse(Detection.MAX_RANGE_M));
      smallestMm =
          Math.max(
              Objects.requireNonNullElse(smallestMm, 0.0),
              Detection.smallestWidthMm(
                  vantage.lens().pinhole().at(frame.frame().picture().size()), rangeM));
    }
    DiveRecord updated =
        new DiveRecord(
            dive.name(),
            dive.startedAt(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS),
            false,
            dive.station(),
            dive.waterLevelM(),
            areas,
            smallestMm,
            vantage.positioned()
                ? extended(dive.trackM(), vantage.camera().positionM())
                : dive.trackM());
    open = new Table.Row<>(row.id(), updated);
    if (saves.due(nowS)) {
      dives.put(row.id(), updated);
    }
  }

  /** A long dive keeps every other point, and steps twice as far from then on. */
  private List<Vector3D> extended(List<Vector3D> trackM, Vector3D hereM) {
    if (!trackM.isEmpty() && trackM.get(trackM.size() - 1).distance(hereM) < trackStepM) {
      return trackM;
    }
    int stride = trackM.size() >= MAX_TRACK_POINTS ? 2 : 1;
    trackStepM *= stride;
    return Stream.concat(
            IntStream.iterate(0, i -> i < trackM.size(), i -> i + stride).mapToObj(trackM::get),
            Stream.of(hereM))
        .toList();
  }

  /** Brings the store up to date, as before a report. */
  synchronized void save() throws IOException {
    if (open != null) {
      dives.put(open.id(), open.body());
    }
  }

  @Override
  public void close() throws IOException {
    save();
  }
}
