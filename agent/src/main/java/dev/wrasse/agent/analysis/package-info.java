/** From frames to results. The live jobs, {@code segment} and {@code bench} all share this path. */
@NullMarked
package dev.wrasse.agent.analysis;

import org.jspecify.annotations.NullMarked;
