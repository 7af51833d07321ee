package dev.wrasse.agent.dam;

import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.BadInputException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * One spell in the water.
 *
 * @param station the pilot's name for where the vehicle is now, such as a monolith's number
 * @param waterLevelM the surface's elevation, from which findings get theirs
 * @param areaSeenM2 by station; empty without a position and a sonar
 * @param smallestWidthMm the finest crack that would have been found live, at the furthest that the
 *     wall was seen from
 * @param trackM north, east and down
 */
public record DiveRecord(
    String name,
    Instant startedAt,
    Instant updatedAt,
    boolean ended,
    String station,
    @Nullable Double waterLevelM,
    Map<String, Double> areaSeenM2,
    @Nullable Double smallestWidthMm,
    List<Vector3D> trackM) {
  public static Table<DiveRecord> table(Store store) {
    return new Table<>(store, "dives", DiveRecord.class);
  }

  /** What a pilot may set. Null leaves a value as it is. */
  public record Changes(
      @Nullable String name, @Nullable String station, @Nullable Double waterLevelM) {
    static final Changes NONE = new Changes(null, null, null);

    public Changes {
      Stream.of(name, station)
          .filter(Objects::nonNull)
          .forEach(
              text -> BadInputException.requireInRange("a name's length", text.length(), 0, 200));
      BadInputException.requireInRange(
          "water_level_m", Objects.requireNonNullElse(waterLevelM, 0.0), -500, 9000);
    }
  }

  DiveRecord with(Changes changes) {
    return new DiveRecord(
        Objects.requireNonNullElse(changes.name, name),
        startedAt,
        updatedAt,
        ended,
        Objects.requireNonNullElse(changes.station, station),
        changes.waterLevelM == null ? waterLevelM : changes.waterLevelM,
        areaSeenM2,
        smallestWidthMm,
        trackM);
  }

  public @Nullable Double totalAreaM2() {
    return areaSeenM2.isEmpty()
        ? null
        : areaSeenM2.values().stream().mapToDouble(area -> area).sum();
  }
}
