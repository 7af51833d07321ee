/** Water Linked's DVL A50 and Underwater GPS G2. */
@NullMarked
package dev.wrasse.drivers.waterlinked;

import org.jspecify.annotations.NullMarked;
