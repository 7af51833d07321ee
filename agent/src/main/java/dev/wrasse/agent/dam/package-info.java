/** The dam job: live cracks, the control thread, and each mission's record. */
@NullMarked
package dev.wrasse.agent.dam;

import org.jspecify.annotations.NullMarked;
