package dev.wrasse.agent.cli;

import dev.wrasse.agent.dam.MissionLog;
import dev.wrasse.drivers.mavlink.TlogSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code wrasse replay}. */
@Command(
    name = "replay",
    description = "Count a .tlog's messages, or make a mission's decisions again from its log.",
    footer = {"", "Example:", "  wrasse replay wrasse-data/missions/00012"})
public final class ReplayCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE.tlog|MISSION_DIR")
  private Path input;

  @Mixin private Output output;

  @Override
  public Integer call() throws IOException {
    if (!Files.isDirectory(input)) {
      return output.print(TlogSummary.of(input));
    }
    MissionLog.Replay replay = MissionLog.replay(input);
    output.print(
        replay,
        () ->
            replay.decisions().stream()
                    .map(
                        decision ->
                            String.format(
                                Locale.ROOT, "%7.2f s  %s\n", decision.timeS(), decision.command()))
                    .collect(Collectors.joining())
                + "%s after %d cycles and %d setpoints; %d cycles differ from the log"
                    .formatted(
                        replay.outcome(),
                        replay.cycles(),
                        replay.setpoints(),
                        replay.divergences()));
    return replay.divergences() == 0 ? 0 : 1;
  }
}
