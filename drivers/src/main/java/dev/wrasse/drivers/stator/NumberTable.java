package dev.wrasse.drivers.stator;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The block of numbers in a delimited text file, and the rows of text above it.
 *
 * @param heading the rows above the first row of numbers: titles, names, units
 * @param firstRow that first row, as text
 * @param columns each column's values; NaN where a cell is not a number or a time
 * @param lines each row's line in the file, for messages
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too long to box.
record NumberTable(
    List<List<String>> heading, List<String> firstRow, List<double[]> columns, int[] lines) {
  private static final int MAX_MEGABYTES = 200;
  private static final int MAX_COLUMNS = 256;
  private static final int MAX_HEADING_ROWS = 200;

  static NumberTable read(Path file) {
    InputFiles.requireContent(file, MAX_MEGABYTES);
    try {
      String text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
      if (text.indexOf('\0') >= 0) {
        throw new BadInputException(file + " is not plain text; save it as CSV in UTF-8");
      }
      return parse(file, text);
    } catch (IOException | CsvParseException e) {
      throw new BadInputException(file + " is not readable as CSV: " + e.getMessage(), e);
    }
  }

  private static NumberTable parse(Path file, String text) {
    Dialect dialect = Dialect.of(text);
    List<List<String>> heading = new ArrayList<>();
    List<String> firstRow = List.of();
    List<DoubleStream.Builder> columns = new ArrayList<>();
    IntStream.Builder lines = IntStream.builder();
    for (CsvRecord row : dialect.rows(text)) {
      List<String> cells = dialect.cells(row);
      if (cells.stream().allMatch(String::isEmpty)) {
        continue;
      }
      if (firstRow.isEmpty() && !dialect.isSample(cells)) {
        heading.add(cells);
        if (heading.size() > MAX_HEADING_ROWS) {
          break;
        }
        continue;
      }
      if (firstRow.isEmpty()) {
        BadInputException.requireInRange(
            file + ": the number of columns", cells.size(), 1, MAX_COLUMNS);
        firstRow = cells;
        cells.forEach(cell -> columns.add(DoubleStream.builder()));
      }
      for (int column = 0; column < columns.size(); column++) {
        columns
            .get(column)
            .add(column < cells.size() ? Cells.numberOrClock(cells.get(column)) : Double.NaN);
      }
      lines.add((int) row.getStartingLineNumber());
    }
    if (firstRow.isEmpty()) {
      throw new BadInputException(
          file + " has no rows of numbers in its first " + MAX_HEADING_ROWS + " lines");
    }
    return new NumberTable(
        heading,
        firstRow,
        columns.stream().map(column -> column.build().toArray()).toList(),
        lines.build().toArray());
  }

  /** The columns that hold a number in the first row. */
  List<Integer> filledColumns() {
    return IntStream.range(0, columns.size())
        .filter(column -> !Double.isNaN(columns.get(column)[0]))
        .boxed()
        .toList();
  }

  /** What the last two heading rows say above a column: usually its name, then its unit. */
  List<String> labels(int column) {
    List<Integer> filled = filledColumns();
    int width = filled.get(filled.size() - 1) + 1;
    List<String> labels = new ArrayList<>();
    for (List<String> row : heading.subList(Math.max(0, heading.size() - 2), heading.size())) {
      boolean spansTable = row.size() >= width && !row.get(width - 1).isEmpty();
      if (spansTable
          && column < row.size()
          && !row.get(column).isEmpty()
          && !row.get(0).contains("=")) {
        labels.add(row.get(column));
      }
    }
    return labels;
  }
}
