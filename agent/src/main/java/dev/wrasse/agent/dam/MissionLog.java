package dev.wrasse.agent.dam;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.Mission;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.drivers.BackgroundWriter;
import dev.wrasse.drivers.InputFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mission's control.jsonl: its plan, then a line for each cycle's inputs and commands. */
public final class MissionLog implements AutoCloseable {
  private static final String FILE_NAME = "control.jsonl";
  private static final int FORMAT = 1;
  private static final int MAX_MEGABYTES = 500;

  private final BackgroundWriter writer;

  record Header(int format, MissionPlan plan) {}

  /** A command other than a setpoint, and when it was given. */
  public record Decision(double timeS, Command command) {}

  /**
   * A mission run again from its logged inputs.
   *
   * @param divergences how many cycles gave other commands than were logged
   */
  public record Replay(
      Progress.Outcome outcome,
      @Nullable Reason reason,
      int views,
      int cycles,
      int setpoints,
      int divergences,
      List<Decision> decisions) {}

  MissionLog(Path folder, MissionPlan plan) throws IOException {
    writer = new BackgroundWriter(folder.resolve(FILE_NAME));
    append(new Header(FORMAT, plan));
  }

  void append(Object line) {
    writer.append(() -> (Json.write(line) + "\n").getBytes(UTF_8));
  }

  @Override
  public void close() {
    writer.close();
  }

  public static Replay replay(Path folder) throws IOException {
    Path file = folder.resolve(FILE_NAME);
    InputFiles.requireContent(file, MAX_MEGABYTES);
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      Header header = Json.MAPPER.readValue(lines.readLine(), Header.class);
      if (header.format != FORMAT) {
        throw new BadInputException(
            file + " has format " + header.format + "; this Wrasse reads " + FORMAT);
      }
      return replay(header.plan.begin(), lines);
    } catch (BadInputException e) {
      throw e;
    } catch (JsonProcessingException | CharacterCodingException | RuntimeException e) {
      // A mission trusts its plan and inputs, so a log that has lost part of either fails inside
      // it.
      throw new BadInputException(file + " is damaged, or not a mission log", e);
    }
  }

  private static Replay replay(Mission mission, BufferedReader lines) throws IOException {
    List<Decision> decisions = new ArrayList<>();
    int cycles = 0;
    int setpoints = 0;
    int divergences = 0;
    double startS = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      FlightControl.Cycle logged;
      try {
        logged = Json.MAPPER.readValue(line, FlightControl.Cycle.class);
      } catch (JsonProcessingException e) {
        // Power loss cuts the last line short.
        if (lines.readLine() == null) {
          break;
        }
        throw e;
      }
      startS = cycles++ == 0 ? logged.inputs().nowS() : startS;
      var commands = mission.step(logged.inputs());
      divergences +=
          alike(
                  Json.MAPPER.valueToTree(new FlightControl.Cycle(logged.inputs(), commands)),
                  Json.MAPPER.valueToTree(logged))
              ? 0
              : 1;
      for (var command : commands) {
        if (command instanceof Command.Hold) {
          setpoints++;
        } else {
          decisions.add(new Decision(logged.inputs().nowS() - startS, command));
        }
      }
    }
    Progress progress = mission.progress();
    return new Replay(
        progress.running() ? Progress.Outcome.INTERRUPTED : progress.outcome(),
        progress.reason(),
        progress.views().size(),
        cycles,
        setpoints,
        divergences,
        decisions);
  }

  /** A log from an arm64 vehicle is replayed on x86-64, where a sine may differ in its last bit. */
  private static boolean alike(JsonNode replayed, JsonNode logged) {
    return replayed.equals(
        (a, b) ->
            a.equals(b) || (a.isDouble() && Math.abs(a.doubleValue() - b.doubleValue()) < 1e-9)
                ? 0
                : 1,
        logged);
  }
}
