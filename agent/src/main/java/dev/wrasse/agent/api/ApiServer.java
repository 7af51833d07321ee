package dev.wrasse.agent.api;

import dev.wrasse.agent.site.Site;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.Worker;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.UnauthorizedResponse;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the API. Nothing at all is answered without the token. */
public final class ApiServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
  private static final int MAX_BODY_BYTES = 65_536;

  private final Javalin server;
  private final URI address;
  private final Path addressFile;

  public ApiServer(Site.Api listen, Path dataDir, Consumer<Routes> endpoints) throws IOException {
    Token token = Token.readOrCreate(Token.fileIn(dataDir));
    Token readToken = Token.readOrCreate(Token.readOnlyFileIn(dataDir));
    server =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.http.maxRequestSize = MAX_BODY_BYTES;
              config.routes.before(
                  context -> {
                    String offered = context.header("Authorization");
                    if (!token.admits(offered)
                        && !(context.method().equals(HandlerType.GET)
                            && readToken.admits(offered))) {
                      context.header("WWW-Authenticate", "Bearer");
                      throw new UnauthorizedResponse("the token is missing or wrong");
                    }
                  });
              config.routes.exception(
                  HttpResponseException.class, (e, context) -> fail(context, e.getStatus(), e));
              config.routes.exception(
                  BadInputException.class, (e, context) -> fail(context, 400, e));
              config.routes.exception(Refusal.class, (e, context) -> fail(context, 409, e));
              config.routes.exception(
                  Exception.class,
                  (e, context) -> {
                    LOG.atError()
                        .addKeyValue("path", context.path())
                        .setCause(e)
                        .log("a request failed");
                    fail(context, 500, e);
                  });
              endpoints.accept(new Routes(config.routes));
            });
    try {
      server.start(listen.host(), listen.port());
      address =
          new URI(
              "http",
              null,
              listen.host().equals("0.0.0.0") ? "127.0.0.1" : listen.host(),
              server.port(),
              null,
              null,
              null);
    } catch (RuntimeException | URISyntaxException e) {
      throw new IOException(
          "the API can't listen on "
              + listen.host()
              + ":"
              + listen.port()
              + "; is the port in use, or the address not this computer's?",
          e);
    }
    addressFile = addressFileIn(dataDir);
    Files.writeString(addressFile, address + "\n");
  }

  /** Lets the command line find a running agent, whichever port it took. */
  static Path addressFileIn(Path dataDir) {
    return dataDir.resolve("address");
  }

  private static void fail(Context context, int status, Exception cause) {
    Routes.reply(context.status(status), Map.of("error", Worker.describe(cause)));
  }

  public URI address() {
    return address;
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(addressFile);
    server.stop();
  }
}
