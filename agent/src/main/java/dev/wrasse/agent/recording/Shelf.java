package dev.wrasse.agent.recording;

import dev.wrasse.agent.site.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The data folder's recordings: video and telemetry logs. Each name begins with a rising number, so
 * the oldest is known whatever the date says. Nothing else in the folder is ever deleted.
 */
public final class Shelf {
  private static final Logger LOG = LoggerFactory.getLogger(Shelf.class);
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);
  private static final Pattern NAME = Pattern.compile("\\d{6,}-\\d{8}-\\d{6}\\.(ts|srt|csv|tlog)");

  /** Video goes first, as a telemetry log is a thousandth of its size. */
  private static final List<String> FOLDERS = List.of("video", "logs");

  private final Path dataDir;
  private final Site.Recordings limits;
  private final LongSupplier freeBytes;

  public Shelf(Path dataDir, Site.Recordings limits, LongSupplier freeBytes) {
    this.dataDir = dataDir;
    this.limits = limits;
    this.freeBytes = freeBytes;
  }

  public synchronized Path next(String folder, String extension) throws IOException {
    Files.createDirectories(dataDir.resolve(folder));
    long last = filesIn(folder).stream().mapToLong(Shelf::numberOf).max().orElse(0);
    return dataDir
        .resolve(folder)
        .resolve(
            String.format(
                Locale.ROOT, "%06d-%s%s", last + 1, DATE.format(Instant.now()), extension));
  }

  private List<File> filesIn(String folder) {
    return Stream.ofNullable(dataDir.resolve(folder).toFile().listFiles())
        .flatMap(Arrays::stream)
        .filter(file -> NAME.matcher(file.getName()).matches())
        .sorted(Comparator.comparingLong(Shelf::numberOf))
        .toList();
  }

  private static long numberOf(File file) {
    return Long.parseLong(file.getName().substring(0, file.getName().indexOf('-')));
  }

  /**
   * Deletes the oldest until the budget and the free space are met, but never the newest of a kind,
   * which may be being written. Returns whether they are met.
   */
  public synchronized boolean tidy() throws IOException {
    long usedBytes =
        FOLDERS.stream().flatMap(folder -> filesIn(folder).stream()).mapToLong(File::length).sum();
    for (String folder : FOLDERS) {
      List<File> files = filesIn(folder);
      long condemned = 0;
      for (File file : files) {
        long number = numberOf(file);
        if (number == numberOf(files.get(files.size() - 1))
            || (number != condemned && hasRoom(usedBytes))) {
          break;
        }
        condemned = number;
        usedBytes -= file.length();
        Files.deleteIfExists(file.toPath());
        LOG.atInfo()
            .addKeyValue("file", folder + "/" + file.getName())
            .log("deleted to stay within the disk budget");
      }
    }
    return hasRoom(usedBytes);
  }

  private boolean hasRoom(long usedBytes) {
    return usedBytes / 1e6 <= limits.budgetMb()
        && freeBytes.getAsLong() / 1e6 >= (double) limits.minFreeMb();
  }

  /** It comes well before anything is lost. */
  public Optional<String> warning() {
    long freeMb = freeBytes.getAsLong() / 1_000_000;
    return freeMb < 2 * limits.minFreeMb()
        ? Optional.of(
            "only "
                + freeMb
                + " MB of disk is free; under "
                + limits.minFreeMb()
                + " MB, old video is deleted and recording stops")
        : Optional.empty();
  }
}
