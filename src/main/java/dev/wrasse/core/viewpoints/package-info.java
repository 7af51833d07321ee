/** Plans the arc of viewpoints round a crack, and the path between them. */
@NullMarked
package dev.wrasse.core.viewpoints;

import org.jspecify.annotations.NullMarked;
