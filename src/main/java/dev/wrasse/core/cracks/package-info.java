/** What is known of a dam's cracks: their size, their growth, and where they were seen. */
@NullMarked
package dev.wrasse.core.cracks;

import org.jspecify.annotations.NullMarked;
