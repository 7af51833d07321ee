/** Readings from sonars, positioning and the camera, and their place in the autopilot's frame. */
@NullMarked
package dev.wrasse.core.sensing;

import org.jspecify.annotations.NullMarked;
