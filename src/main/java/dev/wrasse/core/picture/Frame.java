package dev.wrasse.core.picture;

/**
 * A picture from a camera.
 *
 * @param sequence counts decoded frames; it jumps after a reconnection, so neighbours differ by 1
 * @param timeS when it was decoded, on the monotonic clock
 * @param mediaS its time by the camera's own clock, which is free of network jitter
 * @param sourceSize the camera's own size, which the picture may have been scaled from
 */
public record Frame(long sequence, double timeS, double mediaS, Picture picture, Size sourceSize) {
  /** The same moment at another size. */
  public Frame with(Picture scaled) {
    return new Frame(sequence, timeS, mediaS, scaled, sourceSize);
  }
}
