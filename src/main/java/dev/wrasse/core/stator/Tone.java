package dev.wrasse.core.stator;

/**
 * A waveform's fundamental.
 *
 * @param quality the share of the signal's power that it and its harmonics explain, from 0 to 1
 */
public record Tone(double frequencyHz, double quality) {}
