/**
 * Dam walls. A wall is the plane y = 0 with the water at y &gt; 0; on it, u is x and v is z, in
 * metres.
 */
@NullMarked
package dev.wrasse.scenes.dam;

import org.jspecify.annotations.NullMarked;
