package dev.wrasse.agent.store;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Records of one type, stored as JSON under rising ids. */
public final class Table<T> {
  private final Store store;
  private final String name;
  private final Class<T> type;

  /** A record and its id. As JSON they are one object. */
  public record Row<T>(long id, @JsonUnwrapped T body) {}

  /** {@code name} is one of the schema's tables, never a user's text. */
  public Table(Store store, String name, Class<T> type) {
    this.store = store;
    this.name = name;
    this.type = type;
  }

  public long add(T body) throws IOException {
    return query("INSERT INTO " + name + " (body) VALUES (?) RETURNING id, body", Json.write(body))
        .get(0)
        .id();
  }

  public void put(long id, T body) throws IOException {
    query(
        "REPLACE INTO " + name + " (id, body) VALUES (?, ?) RETURNING id, body",
        id,
        Json.write(body));
  }

  /** Merges the keys of {@code changes} into a record, at any depth. A null removes a key. */
  public Row<T> patch(long id, Object changes) throws IOException {
    return query(
            "UPDATE " + name + " SET body = json_patch(body, ?) WHERE id = ? RETURNING id, body",
            Json.write(changes),
            id)
        .stream()
        .findAny()
        .orElseThrow(() -> missing(id));
  }

  public Row<T> require(long id) throws IOException {
    return new Row<>(id, get(id).orElseThrow(() -> missing(id)));
  }

  private BadInputException missing(long id) {
    return new BadInputException("there is no " + name.substring(0, name.length() - 1) + " " + id);
  }

  /**
   * Oldest first, where a key lies in a closed range. {@code path} is a JSON path, never a user's
   * text.
   */
  public List<Row<T>> where(String path, Object from, Object to) throws IOException {
    return query(
        "SELECT id, body FROM "
            + name
            + " WHERE json_extract(body, '"
            + path
            + "') BETWEEN ? AND ? ORDER BY id",
        from,
        to);
  }

  public Optional<T> get(long id) throws IOException {
    return query("SELECT id, body FROM " + name + " WHERE id = ?", id).stream()
        .map(Row::body)
        .findAny();
  }

  /** Newest first, starting below an id. */
  public List<Row<T>> newest(int limit, long beforeId) throws IOException {
    return query(
        "SELECT id, body FROM " + name + " WHERE id < ? ORDER BY id DESC LIMIT ?", beforeId, limit);
  }

  public List<Row<T>> newest(int limit) throws IOException {
    return newest(limit, Long.MAX_VALUE);
  }

  public List<Row<T>> oldest(int limit) throws IOException {
    return query("SELECT id, body FROM " + name + " ORDER BY id LIMIT ?", limit);
  }

  public void deleteUpTo(long id) throws IOException {
    query("DELETE FROM " + name + " WHERE id <= ? RETURNING id, body", id);
  }

  private List<Row<T>> query(String sql, Object... parameters) throws IOException {
    return store.atomically(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
              statement.setObject(i + 1, parameters[i]);
            }
            List<Row<T>> rows = new ArrayList<>();
            try (ResultSet results = statement.executeQuery()) {
              while (results.next()) {
                rows.add(new Row<>(results.getLong(1), Json.read(results.getString(2), type)));
              }
            }
            if (!sql.startsWith("SELECT")) {
              store.changed(name);
            }
            return rows;
          }
        });
  }
}
