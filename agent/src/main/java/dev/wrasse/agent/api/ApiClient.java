package dev.wrasse.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls a running agent. Its errors come back as the exceptions that the agent raised. */
public record ApiClient(URI address, Token token) {
  private static final int TIMEOUT_MS = 15_000;

  /** The agent that runs on this computer with the given data folder. */
  public static ApiClient local(Path dataDir) throws IOException {
    Path addressFile = ApiServer.addressFileIn(dataDir);
    if (!Files.exists(addressFile)) {
      throw new IOException("no agent is running in " + dataDir + "; start one with wrasse run");
    }
    return new ApiClient(
        URI.create(Files.readString(addressFile).strip()), Token.read(Token.fileIn(dataDir)));
  }

  /** A path with its query. Null values are left out. */
  public static String withQuery(String path, ObjectNode query) {
    return query
        .propertyStream()
        .filter(entry -> !entry.getValue().isNull())
        .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue().asText(), UTF_8))
        .collect(Collectors.joining("&", path + "?", ""));
  }

  public JsonNode get(String path) throws IOException {
    return Json.MAPPER.readTree(download(path));
  }

  public byte[] download(String path) throws IOException {
    return call(path, null);
  }

  public JsonNode post(String path, Object body) throws IOException {
    return Json.MAPPER.readTree(call(path, body));
  }

  // HttpURLConnection starts in a tenth of HttpClient's time, which an abort feels.
  private byte[] call(String path, @Nullable Object body) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection) address.resolve("/api" + path).toURL().openConnection(Proxy.NO_PROXY);
    request.setConnectTimeout(TIMEOUT_MS);
    request.setReadTimeout(TIMEOUT_MS);
    request.setInstanceFollowRedirects(false);
    request.setRequestProperty("Authorization", token.asHeader());
    try {
      if (body != null) {
        request.setDoOutput(true);
        request.setRequestProperty("Content-Type", "application/json");
        // HttpURLConnection sends a POST again by itself if the first reply is cut off.
        request.setRequestProperty("Idempotency-Key", UUID.randomUUID().toString());
        request.getOutputStream().write(Json.write(body).getBytes(UTF_8));
      }
      return replyTo(request);
    } catch (ConnectException | SocketTimeoutException | UnknownHostException e) {
      throw new IOException("no agent answers at " + address, e);
    } finally {
      request.disconnect();
    }
  }

  private static byte[] replyTo(HttpURLConnection request) throws IOException {
    int status = request.getResponseCode();
    if (status == HttpURLConnection.HTTP_OK) {
      byte[] reply = request.getInputStream().readAllBytes();
      if (reply.length < request.getContentLengthLong()) {
        throw new IOException("the agent's reply was cut off");
      }
      return reply;
    } else if (status < HttpURLConnection.HTTP_BAD_REQUEST) {
      throw new IOException(
          "the reply from " + request.getURL().getAuthority() + " is not an agent's");
    }
    String cause =
        switch (status) {
          case HttpURLConnection.HTTP_UNAUTHORIZED -> "the agent refused the token";
          case HttpURLConnection.HTTP_NOT_FOUND -> "that agent runs another job";
          default ->
              Json.MAPPER
                  .readTree(
                      Objects.requireNonNullElse(
                          request.getErrorStream(), InputStream.nullInputStream()))
                  .path("error")
                  .asText("HTTP " + status);
        };
    if (status == HttpURLConnection.HTTP_CONFLICT) {
      throw new Refusal(cause);
    } else if (status < HttpURLConnection.HTTP_INTERNAL_ERROR) {
      throw new BadInputException(cause);
    }
    throw new IOException(cause);
  }
}
