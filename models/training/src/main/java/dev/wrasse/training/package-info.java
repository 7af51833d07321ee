/** Trains the networks through DJL's PyTorch engine. */
@NullMarked
package dev.wrasse.training;

import org.jspecify.annotations.NullMarked;
