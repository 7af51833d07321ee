package dev.wrasse.agent.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.wrasse.agent.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the numbered events in a folder's {@code wrasse.jsonl} and its rotated copies. */
public record LogFiles(Path folder) {
  static final int COPIES = 4;
  private static final Pattern NUMBERED = Pattern.compile("\\{\"seq\":(\\d{1,18}),.*}");

  /**
   * Events, and the number to ask for more after. {@code lost} says that rotation has deleted some
   * since the last.
   */
  public record Page(List<LogEvent> events, long cursor, boolean lost) {}

  /** Copy 0 is the one being written. */
  Path file(int copy, String extension) {
    return folder.resolve("wrasse" + (copy == 0 ? "" : "." + copy) + extension);
  }

  /** Works back from the end, and parses only what it needs. */
  public Page read(LogQuery query) throws IOException {
    Deque<String> unread = new ArrayDeque<>();
    Deque<LogEvent> latest = new ArrayDeque<>();
    long newest = 0;
    boolean reached = false;
    for (int copy = 0; copy <= COPIES && !reached; copy++) {
      List<String> lines =
          Files.exists(file(copy, ".jsonl"))
              ? new String(Files.readAllBytes(file(copy, ".jsonl")), UTF_8).lines().toList()
              : List.of();
      for (int i = lines.size() - 1; i >= 0 && !reached; i--) {
        Matcher line = NUMBERED.matcher(lines.get(i));
        if (line.matches()) {
          long seq = Long.parseLong(line.group(1));
          newest = Math.max(newest, seq);
          reached = query.after() == null ? latest.size() >= query.lines() : seq <= query.after();
          if (!reached && query.after() != null) {
            unread.addFirst(line.group());
          } else if (!reached) {
            parse(line.group()).filter(query::wants).ifPresent(latest::addFirst);
          }
        }
      }
    }
    return query.after() == null
        ? new Page(List.copyOf(latest), newest, false)
        : pageOf(
            unread.stream().flatMap(line -> parse(line).stream()),
            query,
            newest,
            !reached && Files.exists(file(COPIES, ".jsonl")));
  }

  static Page pageOf(Stream<LogEvent> unread, LogQuery query, long newest, boolean lost) {
    List<LogEvent> events = unread.filter(query::wants).limit(Journal.MAX_PAGE).toList();
    return new Page(
        events,
        events.size() == Journal.MAX_PAGE ? events.get(events.size() - 1).seq() : newest,
        lost);
  }

  /** Power loss may have cut a line short. */
  private static Optional<LogEvent> parse(String line) {
    try {
      return Optional.of(Json.MAPPER.readValue(line, LogEvent.class));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
