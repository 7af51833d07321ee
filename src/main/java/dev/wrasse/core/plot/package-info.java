/** Charts, as SVG text. */
@NullMarked
package dev.wrasse.core.plot;

import org.jspecify.annotations.NullMarked;
