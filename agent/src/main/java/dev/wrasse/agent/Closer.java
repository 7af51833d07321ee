package dev.wrasse.agent;

import dev.wrasse.agent.logs.Logs;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what it was given in reverse order, carrying on past failures. */
public final class Closer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Closer.class);

  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  /** One that also closes on Ctrl-C or SIGTERM, so that a vehicle is handed back first. */
  public static Closer alsoOnSignal() {
    Closer closer = new Closer();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  closer.close();
                  Logs.finish();
                }));
    return closer;
  }

  public synchronized <T extends AutoCloseable> T add(T resource) {
    open.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() {
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (Exception e) {
        LOG.warn("something did not close cleanly", e);
      }
    }
  }
}
