package dev.wrasse.agent.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One report in its three forms.
 *
 * @param name for its files; it is made of ids and dates, never of a user's text
 * @param rows a heading, then values
 */
public record Report(
    String name, Supplier<String> html, List<List<@Nullable Object>> rows, Object data) {
  /** A form, named by its files' extension. */
  public enum Format {
    HTML,
    CSV,
    JSON;

    public static Format named(String name) {
      return Arrays.stream(values())
          .filter(each -> each.name().equalsIgnoreCase(name))
          .findAny()
          .orElseThrow(() -> new BadInputException("the format is html, csv or json"));
    }

    public String extension() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String type() {
      return (this == JSON ? "application/" : "text/") + extension() + "; charset=utf-8";
    }
  }

  public String fileName(Format format) {
    return name + "." + format.extension();
  }

  public byte[] as(Format format) throws IOException {
    String text =
        switch (format) {
          case HTML -> html.get();
          case CSV -> csv();
          case JSON -> Json.pretty(Map.of("format", 1, "name", name, "report", data)) + "\n";
        };
    return text.getBytes(UTF_8);
  }

  // The byte order mark is what makes a spreadsheet read UTF-8.
  private String csv() throws IOException {
    StringWriter text = new StringWriter().append('\uFEFF');
    try (CsvWriter csv = CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(text)) {
      rows.forEach(row -> csv.writeRecord(row.stream().map(Report::cell).toList()));
    }
    return text.toString();
  }

  /** A spreadsheet would run text that begins like a formula. */
  private static String cell(@Nullable Object value) {
    if (value instanceof Double number) {
      return BigDecimal.valueOf(number)
          .setScale(3, RoundingMode.HALF_UP)
          .stripTrailingZeros()
          .toPlainString();
    }
    return value instanceof String text
        ? text.replaceAll("(^|[;\\t\\r\\n])(?=\\s*[=+\\-@])", "$1'")
        : Objects.toString(value, "");
  }

  static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }
}
