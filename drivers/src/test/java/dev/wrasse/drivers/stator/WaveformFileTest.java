package dev.wrasse.drivers.stator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.stator.FrequencyEstimator;
import dev.wrasse.core.stator.Waveform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WaveformFileTest {
  @TempDir Path folder;

  private static String rows(IntFunction<String> row) {
    return IntStream.range(0, 500).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
  }

  private static String amps(int sample) {
    return String.format(Locale.ROOT, "%.4f", Math.sin(2 * Math.PI * 15 * sample / 500));
  }

  private static String plain(int sample) {
    return sample / 500.0 + "," + amps(sample);
  }

  static Stream<String> spellings() {
    String clean = "time_s,current_a\n" + rows(WaveformFileTest::plain);
    return Stream.of(
        clean,
        "\uFEFF" + clean.replace("\n", "\r\n"),
        clean.replace(',', ';').replace('.', ','),
        clean.replace(',', '\t'),
        clean.replace('-', '\u2212'),
        "time (ms),current\n" + rows(i -> 2 * i + " ms," + amps(i) + " A"),
        "Time (\u00b5s),current\n" + rows(i -> 2000 * i + "," + amps(i)),
        clean.replace(",", "   "),
        clean.toUpperCase(Locale.ROOT).replace("\n", "\n\n"),
        "Turbine 4, March\n,\n" + clean + ",\nmean,0.001\n",
        "2026\n" + clean,
        clean
            .lines()
            .map(line -> ",\"" + line.replace(",", "\",\"") + "\",")
            .collect(Collectors.joining("\n")),
        "n,Time (ms),Ia,temperature\n"
            + rows(i -> i + "," + 2 * i + "," + amps(i) + "," + (900 + i % 7 * 50)),
        "note,t,ch1\n" + rows(i -> "ok," + plain(i)),
        "when;I_a\n"
            + rows(
                i ->
                    "01/02/2026 "
                        + LocalTime.of(23, 59, 59, 500_000_000)
                            .plusNanos(2_000_000L * i)
                            .format(DateTimeFormatter.ofPattern("HH:mm:ss.SSS"))
                        + ";"
                        + amps(i)),
        "X,CH1,Start,Increment,\nSequence,Volt,0,2.0e-03\n" + rows(i -> i + "," + amps(i) + ","));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingGivesTheCleanFilesResult(String text) throws IOException {
    Waveform waveform =
        WaveformFile.read(Files.writeString(folder.resolve("a.csv"), text), null, List.of())
            .waveform();

    assertThat(waveform.length()).isEqualTo(500);
    assertThat(FrequencyEstimator.estimate(waveform).orElseThrow().frequencyHz())
        .isCloseTo(15, within(0.001));
  }

  @Test
  void aBareColumnNeedsOnlyItsRateEvenWithDecimalCommas() throws IOException {
    for (String text :
        List.of(
            rows(WaveformFileTest::amps),
            "amps\n" + rows(WaveformFileTest::amps).replace('.', ','))) {
      Waveform waveform =
          WaveformFile.read(Files.writeString(folder.resolve("a.csv"), text), 500.0, List.of())
              .waveform();
      assertThat(FrequencyEstimator.estimate(waveform).orElseThrow().frequencyHz())
          .isCloseTo(15, within(0.001));
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of(rows(WaveformFileTest::amps), "give the sample rate"),
        Arguments.of(
            "t,i\n" + rows(i -> i == 77 ? "0.154,overload" : plain(i)),
            "line 79: column i is not a number"),
        Arguments.of("t,i\n" + rows(i -> plain(499 - i)), "time runs backwards"),
        Arguments.of("t,i\n" + rows(i -> plain(i < 250 ? i : i + 5000)), "has a gap"),
        Arguments.of("t,i\n" + rows(i -> i / 100 + "," + amps(i)), "rounded too coarsely"),
        Arguments.of("t,i\n0,1\n1,2\n2,1\n", "has 3 samples"),
        Arguments.of("time,i\n" + rows(i -> 2 * i + "," + amps(i)), "put its unit in its name"),
        Arguments.of("just words\n", "no rows of numbers"),
        Arguments.of("t\0,\0i\0", "not plain text"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsNamed(String text, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), text);

    assertThatThrownBy(() -> WaveformFile.read(file, null, List.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void mangledFilesAreReadOrRefusedButNeverCrash() throws IOException {
    Random random = new Random(1);
    List<String> texts = spellings().toList();
    int refused = 0;
    for (int trial = 0; trial < 400; trial++) {
      StringBuilder text = new StringBuilder(texts.get(trial % texts.size()));
      for (int edit = 0; edit < 4; edit++) {
        text.setCharAt(
            random.nextInt(random.nextBoolean() ? 60 : text.length()),
            ",;\"\n e-.:9".charAt(random.nextInt(10)));
      }
      try {
        FrequencyEstimator.estimate(
            WaveformFile.read(Files.writeString(folder.resolve("a.csv"), text), null, List.of())
                .waveform());
      } catch (BadInputException named) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 399);
  }
}
