/** The HTTP API, its token and the command line's client for it. */
@NullMarked
package dev.wrasse.agent.api;

import org.jspecify.annotations.NullMarked;
