/**
 * The dam mission. Missions read only their inputs, so a logged one replays to the same commands.
 */
@NullMarked
package dev.wrasse.core.mission;

import org.jspecify.annotations.NullMarked;
