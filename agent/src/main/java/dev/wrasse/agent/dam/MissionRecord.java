package dev.wrasse.agent.dam;

import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.mission.VehicleSetup;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.vision.CrackRegion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mission as it is stored, listed and saved to mission.json. Guided and assisted ones are alike.
 *
 * @param face the face, with the target as its origin, in that dive's own north-east-down frame
 * @param finding the crack at its target
 * @param trackM the vehicle's path, along the face and out from it
 * @param survey null until its stills have been fused
 */
public record MissionRecord(
    int format,
    String name,
    Instant startedAt,
    MissionPlan.Mode mode,
    Progress.Outcome outcome,
    @Nullable Reason reason,
    String detail,
    List<String> assumptions,
    Face face,
    Lens lens,
    int plannedViews,
    List<SavedView> views,
    @Nullable Long finding,
    @Nullable Brief brief,
    @Nullable List<Point2> trackM,
    @Nullable Survey survey) {
  private static final int FORMAT = 2;

  /** A view whose still is safely on disk. {@code cracks} are those at the target. */
  public record SavedView(
      View view, String picture, Visibility visibility, List<CrackRegion> cracks) {}

  /**
   * What its survey and any further flight need. Format 1 has none.
   *
   * @param follows the mission whose views this one adds to
   * @param metric whether the camera was calibrated and the range measured
   */
  public record Brief(
      long dive,
      @Nullable Long follows,
      Arc arc,
      VehicleSetup setup,
      boolean metric,
      boolean facingMeasured,
      @Nullable String video) {}

  public static Table<MissionRecord> table(Store store) {
    return new Table<>(store, "missions", MissionRecord.class);
  }

  static MissionRecord begun(
      String name,
      MissionPlan plan,
      Lens lens,
      List<String> assumptions,
      Brief brief,
      @Nullable Long finding) {
    return new MissionRecord(
        FORMAT,
        name,
        Instant.now().truncatedTo(ChronoUnit.SECONDS),
        plan.mode(),
        Progress.Outcome.RUNNING,
        null,
        "",
        assumptions,
        plan.face(),
        lens,
        plan.legs().size(),
        List.of(),
        finding,
        brief,
        null,
        null);
  }

  boolean awaitsSurvey() {
    return outcome != Progress.Outcome.RUNNING
        && brief != null
        && survey == null
        && !views.isEmpty();
  }
}
