package dev.wrasse.agent.logs;

import dev.wrasse.core.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Which events a reader wants.
 *
 * @param after the last that it has; null for the latest {@code lines}
 * @param components empty for all
 */
public record LogQuery(@Nullable Long after, int lines, Level level, Set<String> components) {
  /** {@code components} has commas between. */
  public static LogQuery of(
      @Nullable Long after, int lines, @Nullable String level, @Nullable String components) {
    BadInputException.requireInRange("lines", lines, 0, Journal.MAX_PAGE);
    String wanted =
        Objects.requireNonNullElse(level, "debug")
            .toUpperCase(Locale.ROOT)
            .replace("WARNING", "WARN");
    return new LogQuery(
        after,
        lines,
        Arrays.stream(Level.values())
            .filter(each -> each.name().equals(wanted))
            .findAny()
            .orElseThrow(() -> new BadInputException("the level is debug, info, warn or error")),
        components == null
            ? Set.of()
            : Set.copyOf(List.of(components.toLowerCase(Locale.ROOT).split(" *, *", -1))));
  }

  boolean wants(LogEvent event) {
    return event.level().toInt() >= level.toInt()
        && (components.isEmpty() || components.contains(event.component()));
  }
}
