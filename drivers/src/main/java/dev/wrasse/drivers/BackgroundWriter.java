package dev.wrasse.drivers;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Appends records to a file from its own thread, so that a slow or full disk delays no caller. */
public final class BackgroundWriter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundWriter.class);
  private static final int MAX_WAITING_RECORDS = 20_000;

  private final Path file;
  private final OutputStream out;
  private final BlockingQueue<Supplier<byte[]>> waiting =
      new LinkedBlockingQueue<>(MAX_WAITING_RECORDS);
  private final AtomicLong lost = new AtomicLong();
  private final Worker worker;

  public BackgroundWriter(Path file) throws IOException {
    this.file = file;
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    worker =
        Worker.start(
            "writer",
            self -> {
              self.pause(Duration.ofMillis(200));
              writeWaiting();
            });
  }

  /** The record is turned into bytes on the writer's thread. */
  public void append(Supplier<byte[]> record) {
    if (!waiting.offer(record)) {
      lost.incrementAndGet();
    }
  }

  private synchronized void writeWaiting() throws IOException {
    List<Supplier<byte[]>> records = new ArrayList<>();
    waiting.drainTo(records);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    records.forEach(record -> bytes.writeBytes(record.get()));
    try {
      bytes.writeTo(out);
    } catch (IOException e) {
      lost.addAndGet(records.size());
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    worker.close();
    try (out) {
      writeWaiting();
    } catch (IOException e) {
      LOG.atWarn().addKeyValue("cause", e.getMessage()).log("a log could not be finished");
    }
    if (lost.get() > 0) {
      LOG.atWarn()
          .addKeyValue("file", file)
          .addKeyValue("records", lost.get())
          .log("records were lost");
    }
  }
}
