/** Sources of stator waveforms. */
@NullMarked
package dev.wrasse.drivers.stator;

import org.jspecify.annotations.NullMarked;
