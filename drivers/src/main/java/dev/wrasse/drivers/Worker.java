package dev.wrasse.drivers;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A named thread that repeats one step until it is closed. */
public final class Worker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final Duration AFTER_FAULT = Duration.ofMillis(500);
  private static final long JOIN_MS = 5000;

  /** One turn of the work. It must return within a second or two of {@link #isClosed}. */
  public interface Step {
    void run(Worker worker) throws IOException, InterruptedException;
  }

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread;

  private Worker(String name, Step step) {
    thread = new Thread(() -> repeat(name, step), name);
    thread.setDaemon(true);
  }

  /** A step that throws is logged and tried again. A fault is logged once, not at each retry. */
  public static Worker start(String name, Step step) {
    Worker worker = new Worker(name, step);
    worker.thread.start();
    return worker;
  }

  private void repeat(String name, Step step) {
    String lastFault = "";
    long lastFaultNanos = 0;
    while (!isClosed()) {
      try {
        step.run(this);
      } catch (InterruptedException e) {
        return;
      } catch (IOException | RuntimeException e) {
        boolean news =
            !e.toString().equals(lastFault)
                || System.nanoTime() - lastFaultNanos > TimeUnit.MINUTES.toNanos(1);
        if (news && !isClosed()) {
          LOG.atWarn()
              .addKeyValue("worker", name)
              .addKeyValue("cause", describe(e))
              .setCause(e instanceof IOException ? null : e)
              .log("failed; trying again");
          lastFault = e.toString();
          lastFaultNanos = System.nanoTime();
        }
        pause(AFTER_FAULT);
      }
    }
  }

  /** Java's file exceptions put only the path in their message. */
  public static String describe(Exception fault) {
    if (fault instanceof NoSuchFileException) {
      return fault.getMessage() + " does not exist";
    }
    if (fault instanceof AccessDeniedException) {
      return fault.getMessage() + " is closed to this user";
    }
    if (fault instanceof FileAlreadyExistsException) {
      return fault.getMessage() + " is a file, where a folder is needed";
    }
    return fault.getMessage() == null ? fault.toString() : fault.getMessage();
  }

  public boolean isClosed() {
    return closed.getCount() == 0;
  }

  /** Sleeps, but wakes at once on close. */
  public void pause(Duration duration) {
    try {
      closed.await(duration.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      closed.countDown();
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join(JOIN_MS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
