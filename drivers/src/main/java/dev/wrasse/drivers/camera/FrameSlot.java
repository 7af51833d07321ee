package dev.wrasse.drivers.camera;

import dev.wrasse.core.picture.Frame;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Holds the newest frame for one consumer. A slow consumer misses frames and delays nothing. */
public final class FrameSlot {
  private @Nullable Frame waiting;
  private long received;
  private long dropped;

  public synchronized void replace(Frame frame) {
    dropped += waiting == null ? 0 : 1;
    received++;
    waiting = frame;
    notifyAll();
  }

  /** The newest frame not yet taken, or empty if none comes in time. */
  public synchronized Optional<Frame> take(Duration patience) throws InterruptedException {
    long deadlineNanos = System.nanoTime() + patience.toNanos();
    while (waiting == null && System.nanoTime() - deadlineNanos < 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
    }
    Optional<Frame> frame = Optional.ofNullable(waiting);
    waiting = null;
    return frame;
  }

  public synchronized long received() {
    return received;
  }

  public synchronized long dropped() {
    return dropped;
  }
}
