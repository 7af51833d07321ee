/** Pictures and the class masks that models draw on them. */
@NullMarked
package dev.wrasse.core.picture;

import org.jspecify.annotations.NullMarked;
