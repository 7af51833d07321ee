/** Devices and files: one package for each kind. */
@NullMarked
package dev.wrasse.drivers;

import org.jspecify.annotations.NullMarked;
