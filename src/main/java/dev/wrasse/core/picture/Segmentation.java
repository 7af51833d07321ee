package dev.wrasse.core.picture;

/** The class of each pixel, and the model's confidence in that class from 0 to 255. */
public record Segmentation(Mask classes, Mask confidence) {}
