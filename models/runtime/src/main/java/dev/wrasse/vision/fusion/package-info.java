/**
 * The dam paper's multi-view fusion: registering views of a wall, and seeing behind what hides it.
 */
@NullMarked
package dev.wrasse.vision.fusion;

import org.jspecify.annotations.NullMarked;
