package dev.wrasse.vision.fusion;

/** How a keypoint's surroundings are summed up for matching. */
public enum Descriptor {
  /** Lowe's 128 values. */
  SIFT,
  /** The dam paper's 180 values: 12 directions in each of 15 rings. */
  RINGS
}
