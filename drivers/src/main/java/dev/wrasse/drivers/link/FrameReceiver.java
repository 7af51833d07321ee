package dev.wrasse.drivers.link;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Finds checksummed frames in a link's bytes. A stray start byte may claim a long frame, and good
 * frames inside that claim are delivered at once rather than held until it is disproved.
 */
public abstract class FrameReceiver implements Link.Receiver {
  private final int maxFrameBytes;
  private ByteBuffer pending = ByteBuffer.allocate(0);

  protected FrameReceiver(int maxFrameBytes) {
    this.maxFrameBytes = maxFrameBytes;
  }

  /** The length that a frame starting here claims, which may pass the buffer's limit; 0 if none. */
  protected abstract int claimedLength(ByteBuffer bytes, int at);

  /** Delivers the frame if its checksum holds, and says whether it did. */
  protected abstract boolean accept(byte[] frame);

  @Override
  public final void receive(ByteBuffer bytes) {
    ByteBuffer all =
        ByteBuffer.allocate(pending.remaining() + bytes.remaining())
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(pending)
            .put(bytes)
            .flip();
    int keepFrom = all.limit();
    int at = 0;
    while (at < all.limit()) {
      int length = claimedLength(all, at);
      boolean plausible = length > 0 && length <= maxFrameBytes;
      if (plausible && at + length > all.limit()) {
        keepFrom = Math.min(keepFrom, at);
      } else if (plausible && accept(Arrays.copyOfRange(all.array(), at, at + length))) {
        keepFrom = all.limit();
        at += length - 1;
      }
      at++;
    }
    pending = all.position(keepFrom);
  }

  @Override
  public final void restart() {
    pending = ByteBuffer.allocate(0);
  }
}
