package dev.wrasse.core.stator;

import org.jspecify.annotations.Nullable;

/**
 * How fast the rotor turns, and what that does to a picture.
 *
 * @param blurDeg how far it turns during one exposure; null if the exposure is unknown
 * @param level the blur's level, from 1 (sharp); null if the exposure is unknown
 */
public record RotorSpeed(
    double frequencyHz,
    double rpm,
    @Nullable Double blurDeg,
    @Nullable Integer level,
    double quality) {}
