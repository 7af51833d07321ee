package dev.wrasse.agent;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.cli.BenchCommand;
import dev.wrasse.agent.cli.CalibrateCommand;
import dev.wrasse.agent.cli.CompletionCommand;
import dev.wrasse.agent.cli.DiveCommand;
import dev.wrasse.agent.cli.FindingCommand;
import dev.wrasse.agent.cli.FuseCommand;
import dev.wrasse.agent.cli.InitCommand;
import dev.wrasse.agent.cli.LogsCommand;
import dev.wrasse.agent.cli.MissionCommand;
import dev.wrasse.agent.cli.PlanCommand;
import dev.wrasse.agent.cli.ReplayCommand;
import dev.wrasse.agent.cli.ReportCommand;
import dev.wrasse.agent.cli.RunCommand;
import dev.wrasse.agent.cli.SegmentCommand;
import dev.wrasse.agent.cli.StatorCommand;
import dev.wrasse.agent.cli.StatusCommand;
import dev.wrasse.agent.cli.TurbineCommand;
import dev.wrasse.agent.doctor.DoctorCommand;
import dev.wrasse.agent.logs.Logs;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.Subcommand;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ServiceLoader;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code wrasse} command. Exit 0 is success, 2 is bad input and 1 is any other failure. */
@Command(
    name = "wrasse",
    description = "Inspects dam faces for cracks and tidal turbines for fouling.",
    mixinStandardHelpOptions = true,
    version = Main.VERSION,
    footer = {"", "Start with wrasse demo. Each command's --help has an example."},
    scope = CommandLine.ScopeType.INHERIT,
    subcommands = {
      InitCommand.class,
      DoctorCommand.class,
      RunCommand.class,
      StatusCommand.class,
      LogsCommand.class,
      MissionCommand.class,
      DiveCommand.class,
      FindingCommand.class,
      TurbineCommand.class,
      ReportCommand.class,
      SegmentCommand.class,
      FuseCommand.class,
      PlanCommand.class,
      StatorCommand.class,
      CalibrateCommand.class,
      ReplayCommand.class,
      BenchCommand.class,
      CompletionCommand.class
    })
public final class Main {
  public static final String VERSION = "wrasse 0.1.0";

  private static final int FAILURE = 1;
  private static final int BAD_INPUT = 2;

  private Main() {}

  public static void main(String[] args) {
    int status = execute(args);
    Logs.finish();
    System.exit(status);
  }

  public static int execute(String... args) {
    CommandLine wrasse = new CommandLine(new Main());
    ServiceLoader.load(Subcommand.class).forEach(wrasse::addSubcommand);
    return wrasse
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (e, given) -> {
              if (given.length == 0) {
                wrasse.usage(System.err);
                return BAD_INPUT;
              }
              return fail(
                  e.getMessage()
                      + " (see "
                      + e.getCommandLine().getCommandSpec().qualifiedName()
                      + " --help)",
                  BAD_INPUT);
            })
        .setExecutionExceptionHandler((e, command, parsed) -> report(e))
        .execute(args);
  }

  private static int report(Exception e) {
    if (e instanceof BadInputException || e instanceof InvalidPathException) {
      return fail(Worker.describe(e), BAD_INPUT);
    } else if (e instanceof UncheckedIOException wrapper) {
      return report(requireNonNull(wrapper.getCause()));
    } else if (!(e instanceof IOException || e instanceof Refusal)) {
      LoggerFactory.getLogger(Main.class).error("this is a fault in Wrasse", e);
    }
    return fail(Worker.describe(e), FAILURE);
  }

  private static int fail(String cause, int status) {
    System.err.println("wrasse: " + cause.replaceAll("\\s*\\R\\s*", " "));
    return status;
  }
}
