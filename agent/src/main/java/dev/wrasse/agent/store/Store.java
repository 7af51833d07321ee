package dev.wrasse.agent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The database file. Its version is SQLite's {@code user_version}; each has a schema-N.sql. */
public final class Store implements AutoCloseable {
  static final int VERSION = 2;

  private final Connection connection;
  private final Map<String, Long> revisions = new ConcurrentHashMap<>();
  private int depth;

  /** Work on the database, which may fail. */
  public interface Work<T> {
    T run(Connection connection) throws SQLException, IOException;
  }

  public Store(Path file) throws IOException {
    try {
      connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    try (Statement statement = connection.createStatement()) {
      migrate(statement, file);
    } catch (SQLException | BadInputException e) {
      close();
      throw e instanceof BadInputException known
          ? known
          : new BadInputException(
              file + " is not a usable store, and was left as it is: " + e.getMessage(), e);
    }
  }

  private void migrate(Statement statement, Path file) throws SQLException, IOException {
    int version;
    try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
      version = row.getInt(1);
    }
    if (version > VERSION) {
      throw new BadInputException(
          file
              + " has version "
              + version
              + ", from a newer Wrasse; this one reads up to "
              + VERSION);
    }
    if (version > 0 && version < VERSION) {
      // An older Wrasse can't read the new version, so going back to it needs this copy.
      Path copy = file.resolveSibling(file.getFileName() + ".v" + version);
      Files.deleteIfExists(copy);
      try (PreparedStatement vacuum = connection.prepareStatement("VACUUM INTO ?")) {
        vacuum.setString(1, copy.toString());
        vacuum.execute();
      }
    }
    statement.execute("PRAGMA journal_mode = WAL");
    statement.execute("PRAGMA synchronous = FULL");
    connection.setAutoCommit(false);
    for (int next = version + 1; next <= VERSION; next++) {
      try (InputStream script =
          requireNonNull(Store.class.getResourceAsStream("schema-" + next + ".sql"))) {
        statement.executeUpdate(new String(script.readAllBytes(), UTF_8));
      }
      statement.execute("PRAGMA user_version = " + next);
      connection.commit();
    }
  }

  public Table<Finding> findings() {
    return new Table<>(this, "findings", Finding.class);
  }

  /**
   * For each table, a number that changes when the table does. It tells a client what to fetch
   * again.
   */
  public Map<String, Long> revisions() {
    return Map.copyOf(revisions);
  }

  void changed(String table) {
    revisions.merge(table, 1L, Long::sum);
  }

  /** All of the work is stored, or none of it. Work inside other work joins it. */
  public synchronized <T> T atomically(Work<T> work) throws IOException {
    depth++;
    try {
      boolean done = false;
      try {
        T result = work.run(connection);
        if (depth == 1) {
          connection.commit();
        }
        done = true;
        return result;
      } finally {
        if (--depth == 0 && !done) {
          connection.rollback();
        }
      }
    } catch (SQLException e) {
      throw new IOException("the store failed: " + e.getMessage(), e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
