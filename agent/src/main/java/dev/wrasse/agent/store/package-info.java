/** The SQLite store. What it has accepted survives power loss. */
@NullMarked
package dev.wrasse.agent.store;

import org.jspecify.annotations.NullMarked;
