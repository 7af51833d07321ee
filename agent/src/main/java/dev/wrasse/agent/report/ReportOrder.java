package dev.wrasse.agent.report;

import dev.wrasse.core.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which report is wanted.
 *
 * @param id of a mission or dive; null for the latest
 * @param other the second mission of a comparison
 * @param to the end of a turbine period, not included
 */
public record ReportOrder(
    Kind kind, @Nullable Long id, @Nullable Long other, Instant from, Instant to) {
  private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

  /** What a report covers. */
  public enum Kind {
    MISSION,
    DIVE,
    TURBINE,
    COMPARE
  }

  /** Dates are days in UTC, and both are included. */
  public static ReportOrder of(
      String kind,
      @Nullable Long id,
      @Nullable Long other,
      @Nullable String from,
      @Nullable String to) {
    Kind named =
        Arrays.stream(Kind.values())
            .filter(each -> each.name().equalsIgnoreCase(kind))
            .findAny()
            .orElseThrow(
                () -> new BadInputException("a report is of a mission, dive, turbine or compare"));
    if ((named == Kind.COMPARE) != (id != null && other != null)) {
      throw new BadInputException("compare takes two missions, and other reports one id at most");
    }
    ReportOrder order =
        new ReportOrder(
            named,
            id,
            other,
            from == null ? Instant.EPOCH : startOf(from),
            to == null ? END_OF_TIME : startOf(to).plus(Duration.ofDays(1)));
    if (!order.from.isBefore(order.to)) {
      throw new BadInputException("the period ends before it begins");
    }
    return order;
  }

  private static Instant startOf(String day) {
    try {
      return LocalDate.parse(
              day.strip().replaceAll("[./]", "-"),
              DateTimeFormatter.ofPattern("uuuu-M-d").withResolverStyle(ResolverStyle.STRICT))
          .atStartOfDay(ZoneOffset.UTC)
          .toInstant();
    } catch (DateTimeParseException e) {
      throw new BadInputException(
          "a date is year, month and day, such as 2027-03-14, not '" + day + "'", e);
    }
  }
}
