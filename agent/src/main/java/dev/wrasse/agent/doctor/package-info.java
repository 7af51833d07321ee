/** Checks of a site's set-up, and the support bundle. */
@NullMarked
package dev.wrasse.agent.doctor;

import org.jspecify.annotations.NullMarked;
