/** Byte links to devices over UDP, TCP and serial ports, which reopen themselves. */
@NullMarked
package dev.wrasse.drivers.link;

import org.jspecify.annotations.NullMarked;
