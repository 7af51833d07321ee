package dev.wrasse.core.fouling;

/** Why the cover is not known. */
public enum Doubt {
  /** No assessment has finished since the agent started. */
  STARTING,
  CAMERA_LOST,
  CAMERA_FROZEN,
  DARK,
  /** Turbid water, or a film over the whole lens. */
  MURKY,
  NO_ROTOR,
  /** Something came and went during the assessment, such as a fish. */
  PASSING_OBJECT,
  /**
   * What looks like growth stays put while the rotor turns, so it is on the lens or in front of it.
   */
  LENS_FOULED,
  /** One blade shows far less than the others, as when growth hides it against the background. */
  BLADE_UNCLEAR
}
