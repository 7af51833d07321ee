/** Runs the networks and works on their pictures and masks. */
@NullMarked
package dev.wrasse.vision;

import org.jspecify.annotations.NullMarked;
