package dev.wrasse.drivers.stator;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.stator.FrequencyEstimator;
import dev.wrasse.core.stator.Waveform;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a stator waveform from a logger's, oscilloscope's or spreadsheet's text export. */
public final class WaveformFile {
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(.*[^a-z])?(time|timestamp|seconds?|datetime)([^a-z].*)?|t([ _(\\[]+(s|ms|us)[)\\]]?)?|x");
  private static final Pattern MILLISECONDS =
      Pattern.compile("(?i)(.*[^a-z])?(ms|millis\\w*)([^a-z].*)?");
  private static final Pattern MICROSECONDS =
      Pattern.compile("(?i)(.*[^a-z])?(us|[^\\p{ASCII}]s|micros\\w*)([^a-z].*)?");
  private static final Pattern CURRENT =
      Pattern.compile("(?i)(.*[^a-z])?(i[ _]?[abcuvw123]|current|amps?)([^a-z].*)?");
  private static final double DAY_S = 86_400;
  private static final double MAX_GAP_STEPS = 50;
  private static final double MAX_STEP_S = 0.05;

  private final Path file;
  private final NumberTable table;

  /** A waveform, and the names of the columns that it came from. */
  public record Reading(Waveform waveform, List<String> columns) {}

  private WaveformFile(Path file) {
    this.file = file;
    table = NumberTable.read(file);
  }

  /**
   * Reads a file of up to 200 MB.
   *
   * @param rateHz overrides the file's own times
   * @param columns names or 1-based numbers; if empty, the current columns, or else every signal
   */
  public static Reading read(Path file, @Nullable Double rateHz, List<String> columns) {
    return new WaveformFile(file).read(rateHz, columns);
  }

  private Reading read(@Nullable Double givenRateHz, List<String> wanted) {
    Optional<Integer> time = table.filledColumns().stream().filter(this::isTime).findFirst();
    List<Integer> signals =
        wanted.isEmpty()
            ? likelySignals(time)
            : wanted.stream()
                .map(this::columnCalled)
                .filter(column -> wanted.size() == 1 || !isTime(column))
                .toList();
    if (signals.isEmpty()) {
      throw new BadInputException(file + " has no column that alternates; name one with --columns");
    }
    int rows = rowsBeforeFooter(signals.get(0));
    if (rows < FrequencyEstimator.MIN_SAMPLES) {
      throw new BadInputException(
          file
              + " has "
              + rows
              + " samples; at least "
              + FrequencyEstimator.MIN_SAMPLES
              + " are needed");
    }
    List<double[]> phases = signals.stream().map(column -> values(column, rows)).toList();
    List<String> names = signals.stream().map(this::name).toList();
    Double rateHz = givenRateHz != null ? givenRateHz : incrementRateHz();
    if (rateHz != null) {
      BadInputException.requireInRange("the sample rate in Hz", rateHz, 1, 1e11);
      return new Reading(new Waveform(rateHz, phases), names);
    }
    if (time.isEmpty()) {
      Optional<String> unreadable =
          IntStream.range(0, table.columns().size())
              .filter(column -> labelled(column, TIME))
              .mapToObj(table.firstRow()::get)
              .findFirst();
      if (unreadable.isPresent()) {
        throw faultAt(
            0, "'" + unreadable.get() + "' is not a time; give the sample rate with --rate");
      }
      throw new BadInputException(file + " has no time column; give the sample rate with --rate");
    }
    return new Reading(Waveform.resampled(timesS(time.get(), rows), phases), names);
  }

  private boolean labelled(int column, Pattern pattern) {
    return table.labels(column).stream().anyMatch(label -> pattern.matcher(label).matches());
  }

  private boolean isTime(int column) {
    return labelled(column, TIME) || !Double.isNaN(Cells.clockS(table.firstRow().get(column)));
  }

  private String name(int column) {
    return table.labels(column).stream().findFirst().orElse(String.valueOf(column + 1));
  }

  private List<Integer> likelySignals(Optional<Integer> time) {
    List<Integer> others =
        table.filledColumns().stream()
            .filter(column -> !time.equals(Optional.of(column)) && !onlyRises(column))
            .toList();
    List<Integer> currents = others.stream().filter(column -> labelled(column, CURRENT)).toList();

    return currents.isEmpty() ? others : currents;
  }

  /** True of row numbers and unnamed times. */
  private boolean onlyRises(int column) {
    double[] values = table.columns().get(column);
    return values.length > 1
        && IntStream.range(1, values.length).noneMatch(row -> values[row] <= values[row - 1]);
  }

  private int columnCalled(String wanted) {
    List<Integer> filled = table.filledColumns();
    return filled.stream()
        .filter(column -> name(column).equalsIgnoreCase(wanted.strip()))
        .findFirst()
        .or(
            () ->
                filled.stream()
                    .filter(column -> String.valueOf(column + 1).equals(wanted.strip()))
                    .findFirst())
        .orElseThrow(
            () ->
                new BadInputException(
                    file
                        + " has no column "
                        + wanted
                        + "; it has "
                        + filled.stream().map(this::name).toList()));
  }

  /** Notes and totals under the samples begin with text. */
  private int rowsBeforeFooter(int signal) {
    double[] leading = table.columns().get(table.filledColumns().get(0));
    int rows = leading.length;
    while (rows > 0
        && (Double.isNaN(leading[rows - 1])
            || Double.isNaN(table.columns().get(signal)[rows - 1]))) {
      rows--;
    }
    return rows;
  }

  private double[] values(int column, int rows) {
    double[] values = Arrays.copyOf(table.columns().get(column), rows);
    for (int row = 0; row < rows; row++) {
      if (!Double.isFinite(values[row])) {
        throw faultAt(row, "column " + name(column) + " is not a number");
      }
    }
    return values;
  }

  /** Rigol oscilloscopes number their rows, and give the step under a heading of its own. */
  private @Nullable Double incrementRateHz() {
    List<List<String>> heading = table.heading();
    for (int row = 0; row + 1 < heading.size(); row++) {
      int column =
          heading.get(row).stream()
              .map(cell -> cell.toLowerCase(Locale.ROOT))
              .toList()
              .indexOf("increment");
      if (column >= 0 && column < heading.get(row + 1).size()) {
        return 1 / Cells.number(heading.get(row + 1).get(column));
      }
    }
    return null;
  }

  private double[] timesS(int column, int rows) {
    double[] times = values(column, rows);
    boolean clock = Double.isNaN(Cells.number(table.firstRow().get(column)));
    double unitS =
        clock || table.firstRow().get(column).endsWith("s")
            ? 1
            : labelled(column, MILLISECONDS) ? 1e-3 : labelled(column, MICROSECONDS) ? 1e-6 : 1;
    for (int row = 0; row < rows; row++) {
      times[row] *= unitS;
      if (clock && row > 0 && times[row] < times[row - 1] - DAY_S / 2) {
        times[row] += DAY_S;
      }
      if (row > 0 && times[row] < times[row - 1]) {
        throw faultAt(row, "time runs backwards; sort the rows, or give --rate");
      }
    }
    if (IntStream.range(1, rows).filter(row -> times[row] == times[row - 1]).count() > 0.1 * rows) {
      throw new BadInputException(
          file
              + ": the times in column "
              + name(column)
              + " are rounded too coarsely; give --rate");
    }
    double stepS = (times[rows - 1] - times[0]) / (rows - 1);
    if (stepS > MAX_STEP_S) {
      throw new BadInputException(
          file
              + ": read as seconds, column "
              + name(column)
              + " gives under 20 samples a second; put its unit in its name, as in \"time (ms)\", or give --rate");
    }
    for (int row = 1; row < rows; row++) {
      if (times[row] - times[row - 1] > MAX_GAP_STEPS * stepS) {
        throw faultAt(row, "the recording has a gap; split the file there");
      }
    }
    return times;
  }

  private BadInputException faultAt(int row, String fault) {
    return new BadInputException(file + " line " + table.lines()[row] + ": " + fault);
  }
}
