package dev.wrasse.core.sensing;

import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** What a sensor reports, in its own terms, with the monotonic time at which it was true. */
public sealed interface Reading {
  double timeS();

  /** The distance ahead, from a single-beam sonar. */
  record Range(double timeS, double rangeM) implements Reading {}

  /** One ping of a scanning sonar; clockwise from the bow. The range is null in open water. */
  record Ping(double timeS, double bearingRad, @Nullable Double rangeM) implements Reading {}

  /** A DVL's report. One without bottom lock says nothing about the velocity, whatever it holds. */
  record Velocity(double timeS, Vector3D forwardRightDownMps, boolean valid) implements Reading {}

  /** An acoustic position, north and east of its own origin. */
  record Acoustic(double timeS, double northM, double eastM, double noiseM) implements Reading {}

  /** The unit ray to the tracked target, in the camera's axes. */
  record TargetRay(double timeS, Vector3D ray) implements Reading {}

  /** The still for a viewpoint has been taken. */
  record Still(double timeS, int view) implements Reading {}
}
