package dev.wrasse.agent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static final Finding CRACK =
      new Finding(
          Instant.EPOCH,
          List.of("it's\"; DROP TABLE findings"),
          new Finding.CrackFound(
              Finding.Source.MISSION,
              null,
              "",
              2.0,
              3.0,
              4.0,
              null,
              null,
              0.9,
              1L,
              null,
              Finding.Review.NONE),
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
  void aVersionOneStoreOpensWholeAndACopyIsKeptForGoingBack() throws Exception {
    Path file = folder.resolve("old.db");
    try (Connection old = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = old.createStatement();
        InputStream schema = Store.class.getResourceAsStream("schema-1.sql")) {
      sql.executeUpdate(new String(schema.readAllBytes(), UTF_8) + "PRAGMA user_version = 1;");
      sql.executeUpdate(
          """
          INSERT INTO findings (body) VALUES ('{"recorded_at":"1970-01-01T00:00:00Z","pictures":["a.png"],
          "crack":{"mission":1,"north_m":2.0,"east_m":3.0,"depth_m":4.0,"views_seen":1,"confidence":0.9}}')""");
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    try (Store store = new Store(file)) {
      assertThat(store.findings().require(1).body())
          .isEqualTo(new Finding(Instant.EPOCH, List.of("a.png"), CRACK.crack(), null));
    }
    assertThat(folder.resolve("old.db.v1")).isNotEmptyFile();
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
