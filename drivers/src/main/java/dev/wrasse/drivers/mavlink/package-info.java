/** ArduSub over MAVLink. The io.dronefleet library is used nowhere else in the agent. */
@NullMarked
package dev.wrasse.drivers.mavlink;

import org.jspecify.annotations.NullMarked;
