/** The turbine job: assessments, the flag and the outputs that carry it. */
@NullMarked
package dev.wrasse.agent.turbine;

import org.jspecify.annotations.NullMarked;
