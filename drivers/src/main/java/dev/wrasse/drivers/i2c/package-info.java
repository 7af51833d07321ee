/** I2C through Pi4J, and the relay contacts that hang on it. */
@NullMarked
package dev.wrasse.drivers.i2c;

import org.jspecify.annotations.NullMarked;
