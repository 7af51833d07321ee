package dev.wrasse.agent.doctor;

import org.jspecify.annotations.Nullable;

/** One thing that was looked at. {@code fix} is null if all is well. */
public record Check(String name, Result result, String found, @Nullable String fix) {
  /** A warning does not stop the agent from working. */
  public enum Result {
    OK,
    WARN,
    FAIL
  }

  static Check of(
      String name, boolean well, String ifWell, Result otherwise, String fault, String fix) {
    return well ? new Check(name, Result.OK, ifWell, null) : new Check(name, otherwise, fault, fix);
  }
}
