/**
 * What every generated scene shares: textures, light, water and the split between training and
 * test.
 */
@NullMarked
package dev.wrasse.scenes;

import org.jspecify.annotations.NullMarked;
