package dev.wrasse.drivers.link;

import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps an endpoint open, hands on what arrives, and sends without ever making the caller wait. */
public final class Link implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Link.class);

  /** A pulled cable gives TCP no error, so a stream that is silent this long is reopened. */
  private static final long SILENCE_NANOS = 5_000_000_000L;

  /** A message that could not leave in this time is dropped: a late command is worse than none. */
  private static final long SEND_BY_NANOS = 500_000_000;

  /** Takes bytes on the link's own thread. */
  public interface Receiver {
    void receive(ByteBuffer bytes);

    /** What follows does not continue what came before. */
    void restart();

    /** A chance to greet the device each time that the link opens. */
    default void opened(Connection connection) throws IOException {}
  }

  @SuppressWarnings("ArrayRecordComponent") // Only passed along, never compared.
  private record Outgoing(byte[] bytes, long queuedNanos) {}

  private final Endpoint endpoint;
  private final BlockingQueue<Outgoing> outbox = new ArrayBlockingQueue<>(256);
  private final List<Worker> workers = new CopyOnWriteArrayList<>();
  private volatile @Nullable Connection connection;

  public Link(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  public void start(String name, Receiver receiver) {
    workers.add(Worker.start(name + "-send", worker -> sendNext()));
    workers.add(Worker.start(name, worker -> receiveUntilBroken(name, receiver, worker)));
  }

  /** Best effort, like the links themselves. */
  public void send(byte[] bytes) {
    boolean unused = outbox.offer(new Outgoing(bytes, System.nanoTime()));
  }

  private void sendNext() throws InterruptedException {
    Outgoing next = outbox.poll(Connection.READ_TIMEOUT_MS, TimeUnit.MILLISECONDS);
    Connection open = connection;
    if (next != null && open != null && System.nanoTime() - next.queuedNanos < SEND_BY_NANOS) {
      try {
        open.write(next.bytes);
      } catch (IOException e) {
        // The receiving side notices a broken link, reports it and reopens it.
        LOG.atDebug().addKeyValue("endpoint", endpoint).log("send failed: {}", e.getMessage());
      }
    }
  }

  private void receiveUntilBroken(String name, Receiver receiver, Worker worker)
      throws IOException {
    byte[] buffer = new byte[65_536];
    try (Connection open = endpoint.open()) {
      receiver.opened(open);
      connection = open;
      receiver.restart();
      boolean heard = false;
      long heardNanos = System.nanoTime();
      while (!worker.isClosed()) {
        int count = open.read(buffer);
        if (count > 0) {
          if (!heard) {
            LOG.atInfo()
                .addKeyValue("device", name)
                .addKeyValue("endpoint", endpoint)
                .log("connected");
          }
          heard = true;
          heardNanos = System.nanoTime();
          receiver.receive(ByteBuffer.wrap(buffer, 0, count));
          if (open.isDatagram()) {
            receiver.restart();
          }
        } else if (endpoint instanceof Endpoint.Tcp
            && System.nanoTime() - heardNanos > SILENCE_NANOS) {
          throw new IOException(endpoint + " is silent");
        }
      }
    } finally {
      connection = null;
    }
  }

  @Override
  public void close() {
    // A last command, such as the one that hands the vehicle back, must still leave.
    long deadlineNanos = System.nanoTime() + SEND_BY_NANOS;
    while (!outbox.isEmpty() && System.nanoTime() - deadlineNanos < 0) {
      LockSupport.parkNanos(1_000_000);
    }
    workers.forEach(Worker::close);
  }
}
