/** The examples that networks learn from and are measured on. */
@NullMarked
package dev.wrasse.training.data;

import org.jspecify.annotations.NullMarked;
