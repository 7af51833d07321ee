/** Video and its subtitles, and the disk budget that recordings live within. */
@NullMarked
package dev.wrasse.agent.recording;

import org.jspecify.annotations.NullMarked;
