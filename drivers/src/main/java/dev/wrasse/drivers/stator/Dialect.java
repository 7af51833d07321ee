package dev.wrasse.drivers.stator;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a file's rows of samples are written, judged by lines from its middle, clear of titles and
 * notes.
 *
 * @param numbered the columns that hold a number or a time
 */
record Dialect(char separator, List<Integer> numbered) {
  private static final int SAMPLE_CHARS = 20_000;
  private static final Pattern ONE_DECIMAL_COMMA =
      Pattern.compile("[-+]?\\d+(,\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern TWO_NAMES =
      Pattern.compile("(?m)^[^-+\\d\\r\\n,][^\\r\\n,]*,[^\\r\\n,]+\\R+[-+]?\\d");

  static Dialect of(String text) {
    int from = text.length() < 2 * SAMPLE_CHARS ? text.length() / 4 : text.length() / 2;
    List<String> lines =
        text.substring(from, Math.min(text.length(), from + SAMPLE_CHARS))
            .lines()
            .skip(1)
            .filter(line -> line.chars().anyMatch(Character::isDigit))
            .limit(50)
            .toList();
    // A comma comes late in the list, because it may be a decimal mark.
    char separator =
        (char)
            "\t;|, "
                .chars()
                .filter(
                    candidate ->
                        2
                                * lines.stream()
                                    .filter(line -> line.strip().indexOf(candidate) >= 0)
                                    .count()
                            > lines.size())
                .findFirst()
                .orElse('\t');
    Dialect dialect =
        new Dialect(separator == ',' && isOneColumn(text, lines) ? '\t' : separator, List.of());
    Map<List<Integer>, Long> counts =
        lines.stream()
            .flatMap(line -> dialect.rows(line).stream())
            .collect(
                Collectors.groupingBy(
                    row -> numberedIn(dialect.cells(row)),
                    LinkedHashMap::new,
                    Collectors.counting()));
    return new Dialect(
        dialect.separator,
        counts.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(List.of()));
  }

  /**
   * "0,187" is one value, unless the file names two columns or what precedes the comma counts rows.
   */
  private static boolean isOneColumn(String text, List<String> lines) {
    if (!lines.stream().allMatch(line -> ONE_DECIMAL_COMMA.matcher(line.strip()).matches())
        || TWO_NAMES.matcher(text.substring(0, Math.min(text.length(), SAMPLE_CHARS))).find()) {
      return false;
    }
    double[] leading =
        lines.stream()
            .mapToDouble(line -> Cells.number(line.strip().replaceFirst(",.*", "")))
            .toArray();
    return IntStream.range(1, leading.length).anyMatch(i -> leading[i] <= leading[i - 1]);
  }

  CsvReader<CsvRecord> rows(String text) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .ofCsvRecord(text);
  }

  List<String> cells(CsvRecord row) {
    return row.getFields().stream()
        .map(String::strip)
        .filter(cell -> separator != ' ' || !cell.isEmpty())
        .toList();
  }

  boolean isSample(List<String> cells) {
    return !numbered.isEmpty() && numberedIn(cells).containsAll(numbered);
  }

  private static List<Integer> numberedIn(List<String> cells) {
    return IntStream.range(0, cells.size())
        .filter(column -> !Double.isNaN(Cells.numberOrClock(cells.get(column))))
        .boxed()
        .toList();
  }
}
