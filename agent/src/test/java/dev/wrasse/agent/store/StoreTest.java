package dev.wrasse.agent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static final Finding CRACK =
      new Finding(
          Instant.EPOCH,
          List.of("it's\"; DROP TABLE findings"),
          new Finding.CrackFound(1, 2, 3, 4, 5, 0.9),
          null);

  @TempDir Path folder;

  @Test
  void findingsSurviveReopeningAndIdsNeverRepeat() throws IOException {
    Path file = folder.resolve("a b?#%.db");
    try (Store store = new Store(file)) {
      store.findings().deleteUpTo(store.findings().add(CRACK));
      store.findings().add(CRACK);
    }
    try (Store store = new Store(file)) {
      assertThat(store.findings().newest(10)).containsExactly(new Table.Row<>(2, CRACK));
    }
    assertThat(file).exists();
  }

  @Test
  void failedWorkLeavesNothingBehind() throws IOException {
    try (Store store = new Store(folder.resolve("a.db"))) {
      assertThatThrownBy(
              () ->
                  store.atomically(
                      connection -> {
                        store.findings().add(CRACK);
                        throw new IOException("disk full");
                      }))
          .hasMessage("disk full");

      assertThat(store.findings().newest(10)).isEmpty();
    }
  }

  @Test
  void aNewerOrDamagedStoreIsRefusedAndLeftAlone() throws IOException {
    Path newer = folder.resolve("newer.db");
    try (Store store = new Store(newer)) {
      store.atomically(
          connection ->
              connection.createStatement().execute("PRAGMA user_version = " + (Store.VERSION + 1)));
    }
    Path damaged =
        Files.writeString(folder.resolve("damaged.db"), "not a database, but somebody's only copy");

    assertThatThrownBy(() -> new Store(newer)).hasMessageContaining("from a newer Wrasse");
    assertThatThrownBy(() -> new Store(damaged)).hasMessageContaining("left as it is");
    assertThat(damaged).hasContent("not a database, but somebody's only copy");
  }
}
