package dev.wrasse.agent.logs;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.event.Level;

/** Lets an event through once, counts its repeats for a while, then says how many there were. */
final class Repeats {
  static final double WINDOW_S = 10;
  private static final int MAX_REMEMBERED = 1000;

  private final Map<String, Seen> recent = new LinkedHashMap<>();

  private record Seen(double firstS, LogEvent latest, int repeats) {}

  /** What to write for an event: perhaps nothing, and perhaps summaries of older ones first. */
  List<LogEvent> admit(LogEvent event, double nowS) {
    List<LogEvent> events = expire(nowS);
    Seen seen = recent.get(event.text());
    if (seen != null) {
      recent.put(event.text(), new Seen(seen.firstS, event, seen.repeats + 1));
      return events;
    }
    // Only trouble is folded: two alike events of ordinary work are two things that happened.
    if (event.level().toInt() >= Level.WARN.toInt() && recent.size() < MAX_REMEMBERED) {
      recent.put(event.text(), new Seen(nowS, event, 0));
    }
    events.add(event);
    return events;
  }

  List<LogEvent> expire(double nowS) {
    List<LogEvent> summaries = new ArrayList<>();
    for (Iterator<Seen> oldest = recent.values().iterator(); oldest.hasNext(); ) {
      Seen seen = oldest.next();
      if (nowS - seen.firstS < WINDOW_S) {
        break;
      }
      oldest.remove();
      if (seen.repeats > 0) {
        Map<String, String> fields = new LinkedHashMap<>(seen.latest.fields());
        fields.put("repeats", String.valueOf(seen.repeats));
        summaries.add(
            new LogEvent(
                0,
                seen.latest.time(),
                seen.latest.level(),
                seen.latest.component(),
                seen.latest.message(),
                fields));
      }
    }
    return summaries;
  }
}
