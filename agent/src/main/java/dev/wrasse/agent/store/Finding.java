package dev.wrasse.agent.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wrasse.core.fouling.Assessment;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that the owner needs to know about. It is a crack or fouling, never both.
 *
 * @param pictures its evidence, as paths in the data folder
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Finding(
    Instant recordedAt,
    List<String> pictures,
    @Nullable CrackFound crack,
    @Nullable Assessment fouling) {
  /**
   * A crack that a mission's stills show at its target. The position is in that dive's own frame.
   */
  public record CrackFound(
      long mission, double northM, double eastM, double depthM, int viewsSeen, double confidence) {}
}
