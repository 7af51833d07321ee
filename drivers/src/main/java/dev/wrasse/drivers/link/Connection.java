package dev.wrasse.drivers.link;

import java.io.Closeable;
import java.io.IOException;

/** An open link. No call waits long, so that whoever uses it can always shut down. */
public interface Connection extends Closeable {
  int READ_TIMEOUT_MS = 100;

  /** Returns how many bytes arrived, or 0 if none did in time. A broken link throws. */
  int read(byte[] buffer) throws IOException;

  void write(byte[] bytes) throws IOException;

  /** Holds a serial line low for a moment. Other links have nothing like it. */
  default void sendBreak() {}

  /** True if each read is whole messages, so that nothing carries over to the next. */
  default boolean isDatagram() {
    return false;
  }
}
