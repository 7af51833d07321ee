package dev.wrasse.core;

import java.math.BigDecimal;

/** Something the user supplied is wrong. The message is the one-line cause they will read. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInputException(String cause) {
    super(cause);
  }

  public BadInputException(String cause, Throwable origin) {
    super(cause, origin);
  }

  /** Refuses a value outside the closed range, and NaN. */
  public static void requireInRange(String name, double value, double min, double max) {
    if (!(value >= min && value <= max)) {
      throw new BadInputException(
          "%s must be from %s to %s, not %s".formatted(name, plain(min), plain(max), plain(value)));
    }
  }

  private static String plain(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
