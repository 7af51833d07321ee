/** Pictures, video files and live streams, all decoded by JavaCV's FFmpeg. */
@NullMarked
package dev.wrasse.drivers.camera;

import org.jspecify.annotations.NullMarked;
