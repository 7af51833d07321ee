package dev.wrasse.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.api.ApiServer;
import dev.wrasse.agent.api.Token;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.fouling.RotorView;
import dev.wrasse.drivers.DurableFiles;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse init}. */
@Command(
    name = "init",
    description = "Write a commented site file, make the token, and print the console's address.",
    footer = {"", "Example:", "  wrasse init turbine --blades 3"})
public final class InitCommand implements Callable<Integer> {
  enum Kind {
    DAM,
    TURBINE
  }

  @Parameters(paramLabel = "dam|turbine", description = "The job.")
  private Kind kind;

  @Option(
      names = {"--config", "--out"},
      paramLabel = "SITE.toml",
      description = "The file to write (default ${DEFAULT-VALUE}).")
  private Path config = Path.of("site.toml");

  @Option(names = "--blades", description = "The turbine's (default ${DEFAULT-VALUE}).")
  private int blades = 3;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "From the site file's folder (default ${DEFAULT-VALUE}).")
  private String dataDir = "wrasse-data";

  @Override
  public Integer call() throws IOException, URISyntaxException {
    if (Files.exists(config)) {
      throw new BadInputException(
          config + " exists already; edit it, or name another with --config");
    }
    BadInputException.requireInRange("--blades", blades, 1, RotorView.MAX_BLADES);
    String text =
        SiteFile.template("site").replace("\"wrasse-data\"", Json.write(dataDir))
            + "\n"
            + SiteFile.template(kind.name().toLowerCase(Locale.ROOT))
                .replace("# blades = 3 ", "blades = " + blades + "   ");
    DurableFiles.write(config, text.getBytes(UTF_8));
    SiteFile file = SiteFile.read(config);
    Token token = Token.readOrCreate(Token.fileIn(Files.createDirectories(file.dataDir())));
    System.out.printf(
        "Wrote %1$s. Its addresses are all on this computer: set your devices' there, then%n  wrasse doctor --config %1$s%n  wrasse run --config %1$s%nThe console, with its token, will be at%n  %2$s%n",
        config,
        token.consoleLink(ApiServer.addressOf(file.site().api().host(), file.site().api().port())));
    return 0;
  }
}
