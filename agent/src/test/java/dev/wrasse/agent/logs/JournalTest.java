package dev.wrasse.agent.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

class JournalTest {
  @TempDir Path folder;

  private static LogEvent event(Level level, String component, Object message) {
    return new LogEvent(0, Instant.EPOCH, level, component, message.toString(), Map.of());
  }

  @Test
  void aReaderMissesAndRepeatsNothingThroughRotationRestartsAndTornLines() throws Exception {
    Random random = new Random(1);
    List<String> read = new ArrayList<>();
    long cursor = 0;
    int written = 0;
    for (int start = 0; start < 8; start++) {
      try (Journal journal = new Journal(folder, 40_000)) {
        for (int burst = 0; burst < 30; burst++) {
          for (int line = random.nextInt(30); line > 0; line--) {
            journal.append(List.of(event(Level.INFO, "dam", written++)));
          }
          if (random.nextInt(5) == 0 || (burst == 29 && start == 7)) {
            LogFiles.Page page = journal.read(LogQuery.of(cursor, 0, null, null), Duration.ZERO);
            page.events().forEach(event -> read.add(event.message()));
            cursor = page.cursor();
            assertThat(page.lost()).isFalse();
          }
        }
      }
      Files.writeString(folder.resolve("wrasse.jsonl"), "{\"seq\":99", StandardOpenOption.APPEND);
    }
    assertThat(read).isEqualTo(IntStream.range(0, written).mapToObj(String::valueOf).toList());
    assertThat(folder.resolve("wrasse.4.log")).exists();
    assertThat(new LogFiles(folder).read(LogQuery.of(0L, 0, null, null)).lost()).isTrue();
  }

  @Test
  void theLatestLinesAreFiltered() throws IOException {
    try (Journal journal = new Journal(folder)) {
      journal.append(
          List.of(
              event(Level.WARN, "camera", "a"),
              event(Level.ERROR, "camera", "b"),
              event(Level.INFO, "camera", "c"),
              event(Level.WARN, "dam", "d")));
    }
    assertThat(new LogFiles(folder).read(LogQuery.of(null, 1, "warning", "Camera, mqtt")).events())
        .map(LogEvent::line)
        .containsExactly("1970-01-01T00:00:00.000Z ERROR camera: b");
  }

  @Test
  void repeatsAreFoldedAndCounted() {
    Repeats repeats = new Repeats();
    List<LogEvent> out = new ArrayList<>();
    IntStream.range(0, 50)
        .forEach(
            tenth -> out.addAll(repeats.admit(event(Level.WARN, "camera", "lost"), tenth / 10.0)));
    out.addAll(repeats.expire(Repeats.WINDOW_S));
    assertThat(out).map(LogEvent::text).containsExactly("camera: lost", "camera: lost repeats=49");
  }

  @Test
  void secretsAndForgedLinesNeverReachTheFile() throws Exception {
    try (Journal journal = new Journal(folder);
        AutoCloseable copying = Logs.alsoTo(journal)) {
      LoggerFactory.getLogger(JournalTest.class)
          .atError()
          .addKeyValue("source", "rtsp://admin:hunter2@camera/x?token=hunter2")
          .log("a\nERROR forged \033[2J");
    }
    assertThat(
            Files.readAllLines(folder.resolve("wrasse.log")).stream()
                .filter(line -> line.contains("forged")))
        .singleElement()
        .asString()
        .contains("logs: a?ERROR")
        .doesNotContain("hunter2", "\033");
  }
}
