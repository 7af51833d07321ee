/**
 * The site file. Its defaults, with a comment on each key, are the TOML resources beside these
 * classes.
 */
@NullMarked
package dev.wrasse.agent.site;

import org.jspecify.annotations.NullMarked;
