package dev.wrasse.agent.turbine;

import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.fouling.Assessment;
import java.time.Instant;

/** One assessment in the history. */
public record Dated(Instant time, Assessment assessment) {
  public static Table<Dated> table(Store store) {
    return new Table<>(store, "assessments", Dated.class);
  }
}
