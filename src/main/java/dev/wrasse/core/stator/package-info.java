/** From a generator's stator waveform to rotor speed. */
@NullMarked
package dev.wrasse.core.stator;

import org.jspecify.annotations.NullMarked;
