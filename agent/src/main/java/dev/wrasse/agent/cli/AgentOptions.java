package dev.wrasse.agent.cli;

import dev.wrasse.agent.api.ApiClient;
import dev.wrasse.agent.api.Token;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which running agent a command talks to. */
final class AgentOptions {
  @Option(
      names = "--config",
      paramLabel = "SITE.toml",
      description = "The site file of an agent on this computer (default ${DEFAULT-VALUE}).")
  private Path config = Path.of("site.toml");

  @Option(
      names = "--url",
      description = "An agent elsewhere, such as http://HOST:8090. Needs --token-file.")
  private @Nullable URI url;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "A copy of that agent's token.")
  private @Nullable Path tokenFile;

  /** Empty for an agent elsewhere. */
  Optional<SiteFile> localSite() {
    return url == null ? Optional.of(SiteFile.read(config)) : Optional.empty();
  }

  ApiClient client() throws IOException {
    if (url == null) {
      return ApiClient.local(SiteFile.read(config).dataDir());
    }
    if (tokenFile == null
        || url.getHost() == null
        || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
      throw new BadInputException("--url must be like http://HOST:8090, and needs --token-file");
    }
    return new ApiClient(url, Token.read(tokenFile));
  }
}
