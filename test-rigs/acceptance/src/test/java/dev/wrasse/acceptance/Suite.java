package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What this run of the tests has been given. */
final class Suite {
  private Suite() {}

  /** The full size under ./verify --full, and a small sample otherwise. */
  static int size(int quick, int full) {
    return Boolean.getBoolean("wrasse.full") ? full : quick;
  }

  /** A path in the folder of real data. The test is skipped where there is no such folder. */
  static Path realData(String path) {
    String folder = System.getenv("WRASSE_DATA");
    assumeTrue(folder != null, "WRASSE_DATA is not set");
    return Path.of(folder, path);
  }

  static List<Path> filesIn(Path folder, String extension) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> found =
          files.filter(file -> file.toString().endsWith(extension)).sorted().toList();
      assertThat(found).isNotEmpty();
      return found;
    }
  }

  static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofSeconds(30)).pollInterval(Duration.ofMillis(20)).until(condition);
  }

  /** Prints a figure that the docs quote. */
  static void measured(String format, Object... values) {
    System.out.println("measured: " + String.format(Locale.ROOT, format, values));
  }
}
