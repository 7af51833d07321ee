package dev.wrasse.scenes;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;

/** A generated picture and the true class of each pixel. */
public record LabelledPicture(Picture picture, Mask labels) {}
