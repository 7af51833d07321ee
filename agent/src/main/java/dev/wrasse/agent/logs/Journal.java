package dev.wrasse.agent.logs;

import dev.wrasse.agent.Json;
import dev.wrasse.drivers.MonotonicClock;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A running agent's log files: {@code wrasse.log} to read, and {@code wrasse.jsonl} to follow. */
public final class Journal implements AutoCloseable {
  public static final int MAX_PAGE = 1000;
  private static final long MAX_FILE_BYTES = 10_000_000;
  private static final int KEPT_IN_MEMORY = 2000;

  /**
   * Each start skips ahead, past numbers that a reader has seen but power loss kept off the disk.
   */
  private static final long NUMBERS_PER_START = 1_000_000;

  private final LogFiles files;
  private final long maxFileBytes;
  private final Deque<LogEvent> recent = new ArrayDeque<>();
  private long seq;
  private boolean closed;

  public Journal(Path folder) throws IOException {
    this(folder, MAX_FILE_BYTES);
  }

  Journal(Path folder, long maxFileBytes) throws IOException {
    this.maxFileBytes = maxFileBytes;
    files = new LogFiles(Files.createDirectories(folder));
    seq =
        (files.read(LogQuery.of(null, 0, null, null)).cursor() / NUMBERS_PER_START + 2)
            * NUMBERS_PER_START;
    // Made now, so that there is something to tail from the start.
    for (String extension : List.of(".jsonl", ".log")) {
      Files.write(
          files.file(0, extension),
          new byte[0],
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
    Path current = files.file(0, ".jsonl");
    if (current.toFile().length() > 0) {
      try (RandomAccessFile file = new RandomAccessFile(current.toFile(), "rw")) {
        file.seek(file.length() - 1);
        if (file.read() != '\n') {
          file.write('\n');
        }
      }
    }
  }

  synchronized void append(List<LogEvent> events) {
    List<LogEvent> numbered = events.stream().map(event -> event.numbered(++seq)).toList();
    recent.addAll(numbered);
    while (recent.size() > KEPT_IN_MEMORY) {
      recent.removeFirst();
    }
    try {
      if (files.file(0, ".jsonl").toFile().length() > maxFileBytes) {
        rotate(".jsonl");
        rotate(".log");
      }
      Files.write(
          files.file(0, ".jsonl"),
          numbered.stream().map(Json::write).toList(),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      Files.write(
          files.file(0, ".log"),
          numbered.stream().map(LogEvent::line).toList(),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException diskFull) {
      // There is nowhere to log this. Followers are still served from memory.
    }
    notifyAll();
  }

  /** The file is copied and emptied, not renamed, so that a plain tail -f carries on. */
  private void rotate(String extension) throws IOException {
    for (int copy = LogFiles.COPIES - 1; copy > 0; copy--) {
      if (Files.exists(files.file(copy, extension))) {
        Files.move(
            files.file(copy, extension),
            files.file(copy + 1, extension),
            StandardCopyOption.REPLACE_EXISTING);
      }
    }
    if (Files.exists(files.file(0, extension))) {
      Files.copy(files.file(0, extension), files.file(1, extension));
      Files.write(files.file(0, extension), new byte[0]);
    }
  }

  /** Waits a while for news, if the reader is up to date. */
  public synchronized LogFiles.Page read(LogQuery query, Duration patience)
      throws IOException, InterruptedException {
    Long after = query.after();
    if (after == null || recent.isEmpty() || after < recent.getFirst().seq() - 1) {
      return files.read(query);
    }
    double deadlineS = MonotonicClock.nowS() + patience.toSeconds();
    while (seq == after && !closed && MonotonicClock.nowS() < deadlineS) {
      wait(200);
    }
    return after < recent.getFirst().seq() - 1
        ? files.read(query)
        : LogFiles.pageOf(recent.stream().filter(event -> event.seq() > after), query, seq, false);
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
