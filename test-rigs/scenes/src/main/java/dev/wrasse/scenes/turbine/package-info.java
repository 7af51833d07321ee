/** Turbine rotors, seen from the front. Lengths on a rotor are in tip radii. */
@NullMarked
package dev.wrasse.scenes.turbine;

import org.jspecify.annotations.NullMarked;
