/** Poses, lenses and wall frames. Every frame is right-handed with z down. */
@NullMarked
package dev.wrasse.core.geometry;

import org.jspecify.annotations.NullMarked;
