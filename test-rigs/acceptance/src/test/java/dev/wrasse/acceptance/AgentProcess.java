package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.agent.api.ApiClient;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;

/** An agent in a process of its own, started as users start it. */
record AgentProcess(Process process, ApiClient api) implements AutoCloseable {
  static AgentProcess start(Path site, String... under) throws IOException {
    Path dataDir = site.getParent();
    Files.deleteIfExists(dataDir.resolve("address"));
    Process process =
        Cli.spawn(List.of(under), "", dataDir.resolve("agent.log"), "run", "--config", site);
    Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(20))
        .until(() -> dataDir.resolve("address").toFile().length() > 0 || !process.isAlive());
    assertThat(process.isAlive()).as(Files.readString(dataDir.resolve("agent.log"))).isTrue();
    return new AgentProcess(process, ApiClient.local(dataDir));
  }

  /** The first number on a line of /proc/PID/status. */
  long statusOf(String key) throws IOException {
    return Long.parseLong(
        Files.readString(Path.of("/proc/" + process.pid() + "/status"))
            .replaceFirst("(?s).*\\n" + key + ":\\s*(\\d+).*", "$1"));
  }

  int handles() {
    return new File("/proc/" + process.pid() + "/fd").list().length;
  }

  void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
