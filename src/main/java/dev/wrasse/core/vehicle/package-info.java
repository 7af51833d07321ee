/** What the agent knows of a vehicle, and what it may ask of one. */
@NullMarked
package dev.wrasse.core.vehicle;

import org.jspecify.annotations.NullMarked;
