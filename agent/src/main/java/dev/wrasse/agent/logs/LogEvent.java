package dev.wrasse.agent.logs;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.event.Level;

/**
 * One event, free of secrets and of control characters.
 *
 * @param seq rises through restarts and rotation, so a reader can resume after it; 0 until it is
 *     stored
 * @param component the part of Wrasse that speaks, such as {@code camera} or {@code dam}
 */
public record LogEvent(
    long seq,
    Instant time,
    Level level,
    String component,
    String message,
    Map<String, String> fields) {
  private static final int MAX_CHARS = 4000;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);
  private static final Pattern PACKAGE =
      Pattern.compile("dev\\.wrasse\\.(?:\\w+\\.)*(\\w+)\\.[A-Z].*");

  static LogEvent of(ILoggingEvent event) {
    Map<String, String> fields = new LinkedHashMap<>();
    Stream.ofNullable(event.getKeyValuePairs())
        .flatMap(List::stream)
        .forEach(pair -> fields.put(pair.key, clean(String.valueOf(pair.value))));
    if (event.getThrowableProxy() != null) {
      fields.put(
          "trace",
          clean(
              ThrowableProxyUtil.asString(event.getThrowableProxy())
                  .replaceAll("\\s*\\R\\s*", " < ")));
    }
    Matcher own = PACKAGE.matcher(event.getLoggerName());
    // Workers and links serve every device, and say which.
    String named = fields.containsKey("worker") ? fields.remove("worker") : fields.remove("device");
    String component = named != null ? named : own.matches() ? own.group(1) : "library";
    return new LogEvent(
        0,
        Instant.ofEpochMilli(event.getTimeStamp()),
        Level.valueOf(event.getLevel().toString()),
        component,
        clean(String.valueOf(event.getFormattedMessage())),
        fields);
  }

  /** So that text from a user or a device can't forge a line, or rewrite a terminal. */
  private static String clean(String text) {
    return withoutSecrets(text.substring(0, Math.min(text.length(), MAX_CHARS)))
        .replaceAll("[\\p{Cc}\\u2028\\u2029]", "?");
  }

  /** Blanks passwords in addresses, and whatever follows a word such as token. */
  public static String withoutSecrets(String text) {
    return text.replaceAll("://[^\\s\"/]*@", "://***@")
        .replaceAll("(?i)(bearer |(?:token|passw(?:or)?d|pwd|secret|key)=)[^\\s&\"]+", "$1***");
  }

  LogEvent numbered(long number) {
    return new LogEvent(number, time, level, component, message, fields);
  }

  /** Without its time and level. */
  String text() {
    return component
        + ": "
        + message
        + fields.entrySet().stream()
            .map(
                field ->
                    " "
                        + field.getKey()
                        + "="
                        + (field.getValue().matches("[^\\s\"]+")
                            ? field.getValue()
                            : '"' + field.getValue().replace("\"", "\\\"") + '"'))
            .collect(Collectors.joining());
  }

  public String line() {
    return String.format("%s %-5s %s", TIME.format(time), level, text());
  }
}
