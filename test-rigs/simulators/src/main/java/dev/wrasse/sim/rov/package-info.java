/**
 * A BlueROV2 with ArduSub 4.5, hazards included. It steps in simulated time; a rig puts it on
 * sockets.
 */
@NullMarked
package dev.wrasse.sim.rov;

import org.jspecify.annotations.NullMarked;
