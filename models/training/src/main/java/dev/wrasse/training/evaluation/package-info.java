/** Scores a model on labelled pictures or on generated test scenes. */
@NullMarked
package dev.wrasse.training.evaluation;

import org.jspecify.annotations.NullMarked;
