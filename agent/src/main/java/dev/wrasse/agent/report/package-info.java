/** Reports of missions, dives and turbine periods, as HTML, CSV and JSON. */
@NullMarked
package dev.wrasse.agent.report;

import org.jspecify.annotations.NullMarked;
