/** What the simulated ROV and turbine share: real-time loops, video and serial ports. */
@NullMarked
package dev.wrasse.sim;

import org.jspecify.annotations.NullMarked;
