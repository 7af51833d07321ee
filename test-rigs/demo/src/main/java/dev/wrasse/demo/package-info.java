/**
 * Runs the real agent against the simulators. The agent is told only what a site file would tell
 * it.
 */
@NullMarked
package dev.wrasse.demo;

import org.jspecify.annotations.NullMarked;
