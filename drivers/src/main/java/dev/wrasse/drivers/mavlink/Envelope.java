package dev.wrasse.drivers.mavlink;

/** A decoded message, and who sent it. */
public record Envelope(int system, int component, Object message) {}
