package dev.wrasse.agent.api;

/** A sound request that can't be done now, such as a mission that fails its preflight. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String cause) {
    super(cause);
  }
}
