package dev.wrasse.drivers.stator;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers and times in a table's cells. Anything else is NaN. */
final class Cells {
  private static final Pattern NUMBER =
      Pattern.compile("([-+]?(?:\\d+[.,]?\\d*|[.,]\\d+)(?:[eE][-+]?\\d+)?)(?: ?(m?)[AVs])?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(?:.*[ T])?(\\d{1,2}):(\\d\\d):(\\d\\d(?:[.,]\\d+)?) ?([AP]M)? ?(?:Z|UTC|[-+]\\d\\d:?\\d\\d)?");

  private Cells() {}

  /** Takes a decimal comma, a typographic minus, and amps, volts or seconds after the number. */
  static double number(String cell) {
    Matcher number = NUMBER.matcher(cell.replace('\u2212', '-'));
    return number.matches()
        ? Double.parseDouble(number.group(1).replace(',', '.'))
            / ("m".equals(number.group(2)) ? 1000 : 1)
        : Double.NaN;
  }

  /** Seconds since midnight. Only differences matter, so a date may be spelled in any way. */
  static double clockS(String cell) {
    Matcher clock = CLOCK.matcher(cell);
    if (!clock.matches()) {
      return Double.NaN;
    }
    int hour = Integer.parseInt(clock.group(1));
    if (clock.group(4) != null) {
      hour = hour % 12 + (clock.group(4).equalsIgnoreCase("PM") ? 12 : 0);
    }
    return 3600.0 * hour + 60.0 * Integer.parseInt(clock.group(2)) + number(clock.group(3));
  }

  static double numberOrClock(String cell) {
    double number = number(cell);
    return Double.isNaN(number) ? clockS(cell) : number;
  }
}
