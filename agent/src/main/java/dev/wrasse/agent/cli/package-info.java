/** One class for each command. Results go to standard output, and progress to standard error. */
@NullMarked
package dev.wrasse.agent.cli;

import org.jspecify.annotations.NullMarked;
