/** Modbus TCP: a server for the turbine's controller, and a client for its converter. */
@NullMarked
package dev.wrasse.drivers.modbus;

import org.jspecify.annotations.NullMarked;
