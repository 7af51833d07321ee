package dev.wrasse.agent;

import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread for slow work that must not hold up its caller. Work is done in order, and a failure is
 * logged.
 */
public final class Errands implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Errands.class);

  private final ExecutorService thread;

  /** One piece of work. */
  public interface Errand {
    void run() throws IOException;
  }

  public Errands(String name) {
    thread = Executors.newSingleThreadExecutor(task -> new Thread(task, name));
  }

  public void run(String ifItFails, Errand errand) {
    thread.execute(
        () -> {
          try {
            errand.run();
          } catch (IOException | RuntimeException e) {
            LOG.atError()
                .addKeyValue("cause", Worker.describe(e))
                .setCause(e instanceof IOException ? null : e)
                .log(ifItFails);
          }
        });
  }

  @Override
  public void close() {
    thread.shutdown();
    try {
      thread.awaitTermination(30, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
