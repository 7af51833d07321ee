package dev.wrasse.core.picture;

/** Whether a camera's frames say anything about the world. */
public enum CameraHealth {
  LIVE,
  /** No frames are arriving. */
  LOST,
  /** Frames are arriving, but they are all the same picture. */
  FROZEN
}
