/** The running agent and its entry point. */
@NullMarked
package dev.wrasse.agent;

import org.jspecify.annotations.NullMarked;
