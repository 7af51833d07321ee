/** From blade masks to each blade's cover, and from cover to the maintenance flag. */
@NullMarked
package dev.wrasse.core.fouling;

import org.jspecify.annotations.NullMarked;
