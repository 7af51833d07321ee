package dev.wrasse.sim;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a rig's real-time loops, and stops them together. */
public final class Ticker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Ticker.class);

  /** One turn of a loop, given the seconds since the ticker was made. */
  public interface Tick {
    void at(double timeS) throws IOException;
  }

  private final long startNanos = System.nanoTime();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  public double nowS() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  /** A loop that falls behind skips turns; it does not hurry. */
  public void every(String name, double periodS, Tick tick) {
    Thread thread = new Thread(() -> repeat(name, periodS, tick), "sim-" + name);
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
  }

  private void repeat(String name, double periodS, Tick tick) {
    for (double dueS = nowS(); !closed; dueS = Math.max(dueS + periodS, nowS())) {
      LockSupport.parkNanos((long) (1e9 * (dueS - nowS())));
      try {
        tick.at(nowS());
      } catch (IOException e) {
        LOG.atDebug().addKeyValue("loop", name).log("{}", e.toString());
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    try {
      for (Thread thread : threads) {
        thread.join(3000);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
