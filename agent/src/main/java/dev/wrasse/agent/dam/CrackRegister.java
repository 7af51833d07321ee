package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.cracks.CrackTracks;
import dev.wrasse.core.cracks.Vantage;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The dive's cracks: those seen live, those that the pilot points out, and the pilot's word on
 * each.
 */
final class CrackRegister {
  private static final Logger LOG = LoggerFactory.getLogger(CrackRegister.class);

  private final Store store;
  private final Path dataDir;
  private final DiveLog dives;
  private CrackTracks tracks = new CrackTracks();
  private long trackedDive;

  /**
   * What a pilot may say of a crack. Null leaves a value as it is, and a {@code sameAs} of 0
   * unlinks.
   */
  record Changes(
      Finding.Review.@Nullable State state,
      @Nullable String note,
      @Nullable Long sameAs,
      @Nullable String station) {}

  CrackRegister(Store store, Path dataDir, DiveLog dives) {
    this.store = store;
    this.dataDir = dataDir;
    this.dives = dives;
  }

  synchronized void observe(Analysis.Cracks frame, @Nullable Vantage vantage) throws IOException {
    List<CrackTracks.Sighting> sightings =
        frame.findings().stream()
            .map(
                region ->
                    new CrackTracks.Sighting(
                        region.topLeft(),
                        region.bottomRight(),
                        region.confidence(),
                        region.areaShare() * region.confidence()))
            .toList();
    for (CrackTracks.News news : tracks().see(frame.frame().timeS(), sightings, vantage)) {
      save(news.track(), Finding.Source.LIVE, news.sighting(), frame, vantage);
    }
  }

  /** Positions mean nothing from one dive to the next. */
  private CrackTracks tracks() {
    long dive = dives.open().map(Table.Row::id).orElse(0L);
    if (dive != trackedDive && trackedDive != 0) {
      tracks = new CrackTracks();
    }
    trackedDive = dive;
    return tracks;
  }

  /** The finding at a point that the pilot has picked, if the crack there is one already. */
  synchronized @Nullable Long findingAt(
      Spot spot, Analysis.Cracks frame, @Nullable Vantage vantage) {
    return tracks().follow(frame.frame().timeS(), pointAt(spot), vantage).finding();
  }

  /** As {@link #findingAt}, but makes a finding if there is none. */
  synchronized long claim(
      Finding.Source source, Spot spot, Analysis.Cracks frame, @Nullable Vantage vantage)
      throws IOException {
    CrackTracks.Track track = tracks().follow(frame.frame().timeS(), pointAt(spot), vantage);
    Long known = track.finding();
    return known != null ? known : save(track, source, pointAt(spot), frame, vantage);
  }

  private static CrackTracks.Sighting pointAt(Spot spot) {
    return new CrackTracks.Sighting(spot, spot, Double.NaN, 0);
  }

  private long save(
      CrackTracks.Track track,
      Finding.Source source,
      CrackTracks.Sighting sighting,
      Analysis.Cracks frame,
      @Nullable Vantage vantage)
      throws IOException {
    Table.Row<DiveRecord> dive = dives.current();
    Vector3D atM =
        vantage == null
            ? null
            : vantage.onFace(sighting.centre()).orElse(vantage.camera().positionM());
    boolean positioned = atM != null && requireNonNull(vantage).positioned();
    Double levelM = dive.body().waterLevelM();
    Finding.CrackFound crack =
        new Finding.CrackFound(
            source,
            dive.id(),
            dive.body().station(),
            positioned ? requireNonNull(atM).getX() : null,
            positioned ? requireNonNull(atM).getY() : null,
            atM == null ? null : atM.getZ(),
            atM == null || levelM == null ? null : levelM - atM.getZ(),
            vantage == null ? null : vantage.camera(),
            Double.isNaN(sighting.confidence()) ? null : sighting.confidence(),
            null,
            null,
            Finding.Review.NONE);
    Long known = track.finding();
    long id =
        known != null
            ? known
            : store
                .findings()
                .add(
                    new Finding(
                        Instant.now().truncatedTo(ChronoUnit.SECONDS), List.of(), crack, null));
    track.storedAs(id);
    if (known == null) {
      LOG.atInfo().addKeyValue("finding", id).addKeyValue("source", source).log("crack found");
    }
    if (requireNonNull(store.findings().require(id).body().crack()).measurement() == null) {
      ObjectNode changes =
          Json.MAPPER.createObjectNode().putPOJO("pictures", savePictures(id, frame));
      changes.set(
          "crack",
          Json.MAPPER
              .<ObjectNode>valueToTree(crack)
              .retain("north_m", "east_m", "depth_m", "elevation_m", "camera", "confidence"));
      store.findings().patch(id, changes);
    }
    return id;
  }

  private List<String> savePictures(long id, Analysis.Cracks frame) throws IOException {
    String stem = String.format(Locale.ROOT, "findings/%05d", id);
    Picture picture = frame.frame().picture();
    DurableFiles.write(
        dataDir.resolve(stem + "-overlay.jpg"),
        Pictures.jpeg(Overlay.draw(Task.CRACK, picture, frame.segmentation().classes())));
    DurableFiles.write(dataDir.resolve(stem + ".jpg"), Pictures.jpeg(picture));
    return List.of(stem + "-overlay.jpg", stem + ".jpg");
  }

  Table.Row<Finding> review(long id, Changes changes) throws IOException {
    return store.atomically(
        connection -> {
          Finding.CrackFound crack = crackOf(id);
          Long sameAs =
              changes.sameAs == null
                  ? crack.review().sameAs()
                  : changes.sameAs == 0 ? null : changes.sameAs;
          if (sameAs != null && sameAs >= id) {
            throw new BadInputException("same_as must be an earlier finding than " + id);
          } else if (sameAs != null) {
            crackOf(sameAs);
          }
          String station = Objects.requireNonNullElse(changes.station, crack.station());
          BadInputException.requireInRange("the station's length", station.length(), 0, 200);
          Finding.Review review =
              new Finding.Review(
                  Objects.requireNonNullElse(changes.state, crack.review().state()),
                  Objects.requireNonNullElse(changes.note, crack.review().note()),
                  sameAs);
          return store
              .findings()
              .patch(id, Map.of("crack", Map.of("review", review, "station", station)));
        });
  }

  private Finding.CrackFound crackOf(long id) throws IOException {
    Finding.CrackFound crack = store.findings().require(id).body().crack();
    if (crack == null) {
      throw new BadInputException("finding " + id + " is not a crack");
    }
    return crack;
  }

  /** A water level often comes after the first findings. */
  void setElevations(Table.Row<DiveRecord> dive) throws IOException {
    Double levelM = dive.body().waterLevelM();
    store.atomically(
        connection -> {
          for (Table.Row<Finding> row :
              store.findings().where("$.crack.dive", dive.id(), dive.id())) {
            Double depthM = requireNonNull(row.body().crack()).depthM();
            if (levelM != null && depthM != null) {
              store
                  .findings()
                  .patch(row.id(), Map.of("crack", Map.of("elevation_m", levelM - depthM)));
            }
          }
          return dive;
        });
  }
}
