/** Log events: how they are worded, folded, kept on disk and followed. */
@NullMarked
package dev.wrasse.agent.logs;

import org.jspecify.annotations.NullMarked;
