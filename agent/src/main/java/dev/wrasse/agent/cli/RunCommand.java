package dev.wrasse.agent.cli;

import dev.wrasse.agent.Agent;
import dev.wrasse.agent.Closer;
import dev.wrasse.agent.site.SiteFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code wrasse run}. */
@Command(name = "run", description = "Run the agent until it is stopped.")
public final class RunCommand implements Callable<Integer> {
  @Option(
      names = "--config",
      required = true,
      paramLabel = "SITE.toml",
      description = "The site file.")
  private Path config;

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Closer closer = Closer.alsoOnSignal()) {
      closer.add(Agent.start(SiteFile.read(config)));
      Thread.currentThread().join();
    }
    return 0;
  }
}
