package dev.wrasse.agent.logs;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.wrasse.drivers.MonotonicClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;

/**
 * Sends each event to standard error and to any open {@link Journal}, from a thread of its own: a
 * stalled terminal or disk must never hold up the thread that flies the vehicle.
 */
public final class Logs extends ContextAwareBase implements Configurator {
  private static final BlockingQueue<ILoggingEvent> WAITING = new ArrayBlockingQueue<>(8192);
  private static final AtomicLong DROPPED = new AtomicLong();
  private static final List<Journal> JOURNALS = new CopyOnWriteArrayList<>();
  private static final Repeats REPEATS = new Repeats();

  /**
   * systemd sets this when standard error is its journal, which adds the time and reads a priority.
   */
  private static final boolean UNDER_SYSTEMD =
      System.getenv("JOURNAL_STREAM") != null && System.getenv("NOTIFY_SOCKET") != null;

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    UnsynchronizedAppenderBase<ILoggingEvent> queue =
        new UnsynchronizedAppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            DROPPED.addAndGet(WAITING.offer(event) ? 0 : 1);
          }
        };
    queue.setContext(context);
    queue.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(queue);
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    context
        .getLogger("dev.wrasse")
        .setLevel(Level.toLevel(System.getenv("WRASSE_LOG"), Level.INFO));
    // DJL warns on every machine without CUDA, and Javalin repeats start-up faults that Wrasse
    // words itself.
    context.getLogger("ai.djl").setLevel(Level.ERROR);
    context.getLogger("io.javalin.Javalin").setLevel(Level.OFF);
    Thread writer =
        new Thread(
            () -> {
              while (true) {
                LockSupport.parkNanos(50_000_000);
                writeWaiting(MonotonicClock.nowS());
              }
            },
            "log");
    writer.setDaemon(true);
    writer.start();
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static synchronized void writeWaiting(double nowS) {
    List<LogEvent> events = new ArrayList<>();
    for (ILoggingEvent event = WAITING.poll(); event != null; event = WAITING.poll()) {
      events.addAll(REPEATS.admit(LogEvent.of(event), MonotonicClock.nowS()));
    }
    events.addAll(REPEATS.expire(nowS));
    long dropped = DROPPED.getAndSet(0);
    if (dropped > 0) {
      events.add(
          new LogEvent(
              0,
              Instant.now(),
              org.slf4j.event.Level.WARN,
              "logs",
              "events came too fast to keep",
              Map.of("dropped", String.valueOf(dropped))));
    }
    if (!events.isEmpty()) {
      JOURNALS.forEach(journal -> journal.append(events));
      events.forEach(
          event ->
              System.err.println(
                  UNDER_SYSTEMD ? "<" + priorityOf(event) + ">" + event.text() : event.line()));
    }
  }

  private static int priorityOf(LogEvent event) {
    return switch (event.level()) {
      case ERROR -> 3;
      case WARN -> 4;
      case INFO -> 6;
      case DEBUG, TRACE -> 7;
    };
  }

  /** Copies events to a journal until the result is closed. */
  public static AutoCloseable alsoTo(Journal journal) {
    JOURNALS.add(journal);
    return () -> {
      finish();
      JOURNALS.remove(journal);
    };
  }

  /** Writes out what is still waiting, as before the process ends. */
  public static void finish() {
    writeWaiting(Double.POSITIVE_INFINITY);
  }
}
