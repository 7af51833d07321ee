package dev.wrasse.agent.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.geometry.Pose;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that the owner needs to know about. It is a crack or fouling, never both.
 *
 * @param pictures its evidence, best first, as paths in the data folder
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Finding(
    Instant recordedAt,
    List<String> pictures,
    @Nullable CrackFound crack,
    @Nullable Assessment fouling) {
  /**
   * One crack in one dive. North and east are in that dive's own frame. What is not known is null.
   *
   * @param camera where its best picture was taken from
   * @param mission the latest that flew round it
   */
  public record CrackFound(
      Source source,
      @Nullable Long dive,
      String station,
      @Nullable Double northM,
      @Nullable Double eastM,
      @Nullable Double depthM,
      @Nullable Double elevationM,
      @Nullable Pose camera,
      @Nullable Double confidence,
      @Nullable Long mission,
      @Nullable Measurement measurement,
      Review review) {}

  /** Who first pointed a crack out. */
  public enum Source {
    LIVE,
    MISSION,
    PILOT
  }

  /**
   * The pilot's word on a crack. {@code sameAs} is the finding of the same crack on an earlier
   * visit.
   */
  public record Review(State state, String note, @Nullable Long sameAs) {
    public static final Review NONE = new Review(State.UNREVIEWED, "", null);

    /** A dismissed finding is kept, and listed apart in reports. */
    public enum State {
      UNREVIEWED,
      CONFIRMED,
      DISMISSED
    }

    public Review {
      BadInputException.requireInRange("the note's length", note.length(), 0, 2000);
    }
  }
}
