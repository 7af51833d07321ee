package dev.wrasse.agent.api;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.site.Site;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.Worker;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.UnauthorizedResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the console's files to anyone, and the API only to holders of a token. */
public final class ApiServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
  private static final int MAX_BODY_BYTES = 65_536;

  // Inline styles and data pictures are for reports, which open from the console.
  private static final String CONTENT_POLICY =
      "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
  private static final Map<String, String> CONSOLE_TYPES =
      Map.of("html", "text/html", "js", "text/javascript", "css", "text/css");

  private final List<String> endpointList = new ArrayList<>();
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
              config.routes.before(context -> guard(context, token, readToken));
              config.routes.get("/", context -> consoleFile(context, "index.html"));
              config.routes.get(
                  "/console/{file}", context -> consoleFile(context, context.pathParam("file")));
              config.routes.exception(
                  HttpResponseException.class, (e, context) -> fail(context, e.getStatus(), e));
              config.routes.exception(
                  BadInputException.class, (e, context) -> fail(context, 400, e));
              config.routes.exception(
                  InterruptedException.class, (stopping, context) -> fail(context, 503, stopping));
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
              Routes routes = new Routes(config.routes);
              routes.get(
                  "/openapi.yaml",
                  request ->
                      new Routes.Content(
                          "application/yaml",
                          requireNonNull(ApiServer.class.getResourceAsStream("openapi.yaml")),
                          Map.of()));
              endpoints.accept(routes);
              endpointList.addAll(routes.endpoints());
            });
    try {
      server.start(listen.host(), listen.port());
      address = addressOf(listen.host(), server.port());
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

  public static URI addressOf(String host, int port) throws URISyntaxException {
    return new URI(
        "http", null, host.equals("0.0.0.0") ? "127.0.0.1" : host, port, null, null, null);
  }

  private static void guard(Context context, Token token, Token readToken) {
    context
        .header("X-Content-Type-Options", "nosniff")
        .header("Content-Security-Policy", CONTENT_POLICY)
        .header("Referrer-Policy", "no-referrer")
        .header("Cache-Control", "no-store");
    boolean reads = context.method().equals(HandlerType.GET);
    if (reads && context.path().matches("/|/console/[a-z-]+\\.[a-z]+")) {
      return;
    }
    String origin = context.header("Origin");
    if ((origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(context.host()))
        || Set.of("cross-site", "same-site")
            .contains(String.valueOf(context.header("Sec-Fetch-Site")))) {
      throw new ForbiddenResponse("requests from other origins are refused");
    }
    String offered = context.header("Authorization");
    if (!token.admits(offered) && !(reads && readToken.admits(offered))) {
      context.header("WWW-Authenticate", "Bearer");
      throw new UnauthorizedResponse("the token is missing or wrong");
    }
  }

  private static void consoleFile(Context context, String name) {
    String type =
        name.matches("[a-z-]+\\.[a-z]+")
            ? CONSOLE_TYPES.get(name.substring(name.indexOf('.') + 1))
            : null;
    InputStream file =
        type == null ? null : ApiServer.class.getResourceAsStream("/console/" + name);
    if (file == null) {
      throw new NotFoundResponse();
    }
    context.contentType(type + "; charset=utf-8").result(file);
  }

  /** Such as {@code GET /status}. */
  public List<String> endpoints() {
    return List.copyOf(endpointList);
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
