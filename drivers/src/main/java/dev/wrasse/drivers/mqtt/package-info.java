/** Publishes to a farm's MQTT broker. */
@NullMarked
package dev.wrasse.drivers.mqtt;

import org.jspecify.annotations.NullMarked;
