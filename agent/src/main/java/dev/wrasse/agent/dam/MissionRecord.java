package dev.wrasse.agent.dam;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.vision.CrackRegion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mission as it is stored, listed and saved to mission.json. Guided and assisted ones are alike.
 *
 * @param face the face, with the target as its origin, in that dive's own north-east-down frame
 * @param finding the id of the crack that its stills showed, if they showed one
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
    @Nullable Long finding) {
  static final int FORMAT = 1;

  /** A view whose still is safely on disk. {@code cracks} are those at the target. */
  public record SavedView(
      View view, String picture, Visibility visibility, List<CrackRegion> cracks) {}

  static MissionRecord begun(String name, MissionPlan plan, Lens lens, List<String> assumptions) {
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
        null);
  }

  MissionRecord with(SavedView view) {
    return new MissionRecord(
        format,
        name,
        startedAt,
        mode,
        outcome,
        reason,
        detail,
        assumptions,
        face,
        lens,
        plannedViews,
        Stream.concat(views.stream(), Stream.of(view)).toList(),
        finding);
  }

  MissionRecord ended(
      Progress.Outcome how, @Nullable Reason why, String words, @Nullable Long findingId) {
    return new MissionRecord(
        format,
        name,
        startedAt,
        mode,
        how,
        why,
        words,
        assumptions,
        face,
        lens,
        plannedViews,
        views,
        findingId);
  }
}
