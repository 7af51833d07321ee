/** Blue Robotics' Ping1D and Ping360, over serial or BlueOS's UDP bridge. */
@NullMarked
package dev.wrasse.drivers.sonar;

import org.jspecify.annotations.NullMarked;
