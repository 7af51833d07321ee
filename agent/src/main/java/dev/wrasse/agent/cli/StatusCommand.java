package dev.wrasse.agent.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code wrasse status}. */
@Command(
    name = "status",
    description = "Show what a running agent sees.",
    footer = {"", "Example:", "  wrasse status --url http://HOST:8090 --token-file token"})
public final class StatusCommand implements Callable<Integer> {
  @Mixin private AgentOptions agent;
  @Mixin private Output output;

  @Override
  public Integer call() throws IOException {
    return output.print(agent.client().get("/status"));
  }
}
