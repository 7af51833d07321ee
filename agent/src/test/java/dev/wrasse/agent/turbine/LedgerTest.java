package dev.wrasse.agent.turbine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wrasse.agent.store.Store;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Cover;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.Flag;
import dev.wrasse.core.fouling.FlagRules;
import dev.wrasse.core.fouling.TurbineMemory;
import dev.wrasse.core.fouling.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerTest {
  private static final FlagRules RULES = new FlagRules(15, 8, 120, 86_400, 15, 40);
  private static final Assessment FOULED =
      new Assessment(
          new Cover(30, 28, 32),
          List.of(new Assessment.Blade(new Cover(30, 28, 32), Arrays.asList(30.0, null), null)),
          Assessment.Identity.TRACKED,
          99);

  @TempDir Path folder;

  private Ledger ledger(Store store, String model) throws IOException {
    return new Ledger(store, new EventQueue(store, 3), folder, model, RULES);
  }

  @Test
  void dwellAndTheFlagOutliveRestartsButCommissioningIsForOneModel() throws IOException {
    for (int start = 0; start < 2; start++) {
      try (Store store = new Store(folder.resolve("a.db"))) {
        Ledger ledger = ledger(store, "first");
        ledger.commission();
        ledger.record(FOULED, 60, Evidence.NONE);
      }
    }
    try (Store store = new Store(folder.resolve("a.db"))) {
      Ledger ledger = ledger(store, "second");

      assertThat(ledger.current().memory().flag().state()).isEqualTo(Flag.State.RAISED);
      assertThat(ledger.current().verdict()).isEqualTo(new Verdict.Unknown(Doubt.STARTING));
      assertThat(ledger.isCommissioned(ledger.current().memory())).isFalse();
      assertThat(store.findings().newest(9))
          .singleElement()
          .matches(row -> row.body().fouling().equals(FOULED));
    }
  }

  @Test
  void aStoreThatFailsStopsNoFlagAndClearsNone() throws IOException {
    Store store = new Store(folder.resolve("a.db"));
    Ledger ledger = ledger(store, "model");
    ledger.commission();
    store.close();

    ledger.record(FOULED, 120, Evidence.NONE);
    assertThatThrownBy(() -> ledger.apply("cleaned", TurbineMemory::cleaned))
        .isInstanceOf(IOException.class);

    assertThat(ledger.current().memory().flag().state()).isEqualTo(Flag.State.RAISED);
  }

  @Test
  void theEventQueueKeepsOnlyItsNewest() throws IOException {
    try (Store store = new Store(folder.resolve("a.db"))) {
      Ledger ledger = ledger(store, "model");
      for (int event = 1; event <= 10; event++) {
        ledger.announce("event " + event);
      }

      assertThat(new EventQueue(store, 3).oldest().orElseThrow().json())
          .contains("\"id\":8", "event 8");
    }
  }
}
