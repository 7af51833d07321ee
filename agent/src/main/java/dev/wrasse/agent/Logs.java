package dev.wrasse.agent;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logging: one readable line for each event on standard error, and JSON lines in a running agent's
 * folder.
 */
public final class Logs extends ContextAwareBase implements Configurator {
  // Control characters are replaced, so that text from a user or a device can't forge a line.
  private static final String LINE =
      "%d{HH:mm:ss.SSS} %-5level %logger{0}: %replace(%msg %kvp){'\\p{Cntrl}', '?'}%n";

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern(LINE);
    encoder.start();
    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(context);
    console.setTarget("System.err");
    console.setEncoder(encoder);
    console.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(withoutWaiting(context, console));
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    context
        .getLogger("dev.wrasse")
        .setLevel(Level.toLevel(System.getenv("WRASSE_LOG"), Level.INFO));
    // DJL warns on every machine without CUDA, and Javalin repeats start-up faults that Wrasse
    // words itself.
    context.getLogger("ai.djl").setLevel(Level.ERROR);
    context.getLogger("io.javalin.Javalin").setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** A stalled terminal or disk must never hold up the thread that flies the vehicle. */
  private static AsyncAppender withoutWaiting(
      LoggerContext context, Appender<ILoggingEvent> appender) {
    AsyncAppender queue = new AsyncAppender();
    queue.setContext(context);
    queue.setNeverBlock(true);
    queue.setQueueSize(4096);
    queue.addAppender(appender);
    queue.start();
    return queue;
  }

  /**
   * Copies events to {@code wrasse.jsonl} in a folder, keeping 50 MB, until the result is closed.
   */
  static AutoCloseable alsoTo(Path folder) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    RollingFileAppender<ILoggingEvent> file = new RollingFileAppender<>();
    file.setContext(context);
    file.setFile(folder.resolve("wrasse.jsonl").toString());
    FixedWindowRollingPolicy rolling = new FixedWindowRollingPolicy();
    rolling.setContext(context);
    rolling.setParent(file);
    rolling.setFileNamePattern(
        folder.toString().replaceAll("[()%]", "\\\\$0") + "/wrasse.%i.jsonl");
    rolling.setMaxIndex(4);
    rolling.start();
    SizeBasedTriggeringPolicy<ILoggingEvent> trigger = new SizeBasedTriggeringPolicy<>();
    trigger.setContext(context);
    trigger.setMaxFileSize(FileSize.valueOf("10MB"));
    trigger.start();
    JsonEncoder encoder = new JsonEncoder();
    encoder.setContext(context);
    encoder.setWithContext(false);
    encoder.setWithMDC(false);
    encoder.setWithNanoseconds(false);
    encoder.setWithSequenceNumber(false);
    encoder.start();
    file.setRollingPolicy(rolling);
    file.setTriggeringPolicy(trigger);
    file.setEncoder(encoder);
    file.start();
    AsyncAppender queue = withoutWaiting(context, file);
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(queue);
    return () -> {
      context.getLogger(Logger.ROOT_LOGGER_NAME).detachAppender(queue);
      queue.stop();
    };
  }

  /** Writes out what is still queued, before the process ends. */
  public static void finish() {
    ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
  }
}
