package dev.wrasse.drivers.link;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Cuts a link's bytes into lines of ASCII text. */
public final class LineReceiver implements Link.Receiver {
  /** Longer than any device's line; a longer one is noise, and is dropped. */
  static final int MAX_LINE_BYTES = 8192;

  private final StringBuilder line = new StringBuilder();
  private final Consumer<String> lines;

  public LineReceiver(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void receive(ByteBuffer bytes) {
    while (bytes.hasRemaining()) {
      char next = (char) Byte.toUnsignedInt(bytes.get());
      if (next == '\n' || next == '\r') {
        if (!line.isEmpty() && line.length() <= MAX_LINE_BYTES) {
          lines.accept(line.toString());
        }
        restart();
      } else if (line.length() <= MAX_LINE_BYTES) {
        line.append(next);
      }
    }
  }

  @Override
  public void restart() {
    line.setLength(0);
  }
}
