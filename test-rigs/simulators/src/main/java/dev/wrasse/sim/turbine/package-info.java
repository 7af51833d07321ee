/** A tidal turbine: a camera on its rotor and a sampler on its stator. */
@NullMarked
package dev.wrasse.sim.turbine;

import org.jspecify.annotations.NullMarked;
