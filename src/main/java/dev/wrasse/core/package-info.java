/** Logic with no natives, I/O, threads or system clock, and the interfaces to the outside. */
@NullMarked
package dev.wrasse.core;

import org.jspecify.annotations.NullMarked;
