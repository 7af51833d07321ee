package dev.wrasse.agent.cli;

import dev.wrasse.agent.Agent;
import dev.wrasse.agent.Closer;
import dev.wrasse.agent.Systemd;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code wrasse run}. */
@Command(
    name = "run",
    description = "Run the agent until it is stopped.",
    footer = {"", "Example:", "  wrasse run --config site.toml"})
public final class RunCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(RunCommand.class);
  private static final Duration START_REPORT_PERIOD = Duration.ofSeconds(15);

  /** TensorRT's first build of a paper-size engine may take many minutes. */
  private static final double MAX_START_S = 1800;

  @Option(
      names = "--config",
      paramLabel = "SITE.toml",
      description = "The site file (default ${DEFAULT-VALUE}).")
  private Path config = Path.of("site.toml");

  @Override
  public Integer call() throws IOException, InterruptedException {
    Systemd systemd = new Systemd(System.getenv("NOTIFY_SOCKET"));
    try (Closer closer = Closer.alsoOnSignal()) {
      Agent agent;
      try (Worker starting = Worker.start("start", worker -> reportSlowStart(worker, systemd))) {
        agent = closer.add(Agent.start(SiteFile.read(config)));
      }
      systemd.tell("READY=1\nSTATUS=console at " + agent.api().address());
      while (true) {
        if (agent.isMakingProgress()) {
          systemd.tell("WATCHDOG=1");
        }
        Thread.sleep(2000);
      }
    }
  }

  private static void reportSlowStart(Worker worker, Systemd systemd) {
    worker.pause(START_REPORT_PERIOD);
    double elapsedS = MonotonicClock.nowS();
    if (!worker.isClosed() && elapsedS < MAX_START_S) {
      LOG.atInfo()
          .addKeyValue("elapsed_s", Math.round(elapsedS))
          .log("still starting; TensorRT builds each model's engine once");
      systemd.tell(
          "EXTEND_TIMEOUT_USEC=60000000\nSTATUS=starting for " + Math.round(elapsedS) + " s");
    }
  }
}
