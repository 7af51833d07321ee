package dev.wrasse.sim.rov;

/** A MAVLink message on the vehicle's shared link, and who sent it. */
public record Sent(int system, int component, Object message) {}
