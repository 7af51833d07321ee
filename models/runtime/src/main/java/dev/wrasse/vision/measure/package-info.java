/** A crack's length, width and direction, from fused views. */
@NullMarked
package dev.wrasse.vision.measure;

import org.jspecify.annotations.NullMarked;
