package dev.wrasse.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.agent.Json;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Sends a fresh snapshot to each client a few times a second. Each has a thread, so a slow one
 * delays only itself.
 */
public final class EventStream implements AutoCloseable {
  private static final int MAX_CLIENTS = 16;
  private static final int PERIOD_MS = 333;

  private final String name;
  private final Callable<Object> snapshot;
  private final Semaphore seats = new Semaphore(MAX_CLIENTS);
  private final CountDownLatch closed = new CountDownLatch(1);

  public EventStream(String name, Callable<Object> snapshot) {
    this.name = name;
    this.snapshot = snapshot;
  }

  void serve(Context context) throws Exception {
    if (!seats.tryAcquire()) {
      throw new Refusal("over " + MAX_CLIENTS + " clients are following events");
    }
    try {
      context.res().setContentType("text/event-stream; charset=utf-8");
      OutputStream out = context.res().getOutputStream();
      do {
        out.write(
            ("event: " + name + "\ndata: " + Json.writeRounded(snapshot.call()) + "\n\n")
                .getBytes(UTF_8));
        out.flush();
      } while (!closed.await(PERIOD_MS, TimeUnit.MILLISECONDS));
    } catch (IOException left) {
      // Leaving is how every client ends its stream.
    } finally {
      seats.release();
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
