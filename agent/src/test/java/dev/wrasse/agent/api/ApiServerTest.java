package dev.wrasse.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.agent.site.Site;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiServerTest {
  @TempDir Path folder;

  private final AtomicInteger moves = new AtomicInteger();
  private ApiServer server;

  @BeforeEach
  void start() throws IOException {
    server =
        new ApiServer(
            new Site.Api("127.0.0.1", 0),
            folder,
            routes -> {
              routes.get("/status", body -> Map.of("fine", true));
              routes.postOnce("/move", request -> moves.incrementAndGet());
            });
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private int statusOf(String path, String authorization, String body, String... headers)
      throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.address().resolve(path))
            .header(
                authorization == null ? "Accept" : "Authorization", String.valueOf(authorization));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HttpClient.newHttpClient()
        .send(
            (body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body)))
                .build(),
            HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  @Test
  void withoutTheTokenNothingIsSeenOrMoved() throws Exception {
    String readOnly = Token.read(Token.readOnlyFileIn(folder)).asHeader();

    assertThat(statusOf("/api/status", null, null)).isEqualTo(401);
    assertThat(statusOf("/api/move", "Bearer guess", "{}")).isEqualTo(401);
    assertThat(statusOf("/api/move", readOnly, "{}")).isEqualTo(401);
    assertThat(moves).hasValue(0);
    assertThat(statusOf("/api/status", readOnly, null)).isEqualTo(200);
    assertThat(ApiClient.local(folder).post("/move", Map.of()).asInt()).isEqualTo(1);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Token.fileIn(folder))))
        .isEqualTo("rw-------");
  }

  @Test
  void theConsoleIsOpenButAnotherOriginIsRefusedEvenWithTheToken() throws Exception {
    String token = Token.read(Token.fileIn(folder)).asHeader();
    assertThat(statusOf("/", null, null)).isEqualTo(200);
    assertThat(statusOf("/console/main.js", null, null)).isEqualTo(200);
    assertThat(statusOf("/console/..%2Fdev%2Fwrasse%2Fagent%2Fsite%2Fsite.toml", null, null))
        .isIn(400, 401);
    assertThat(statusOf("/api/move", token, "{}", "Origin", "http://127.0.0.1:1")).isEqualTo(403);
    assertThat(statusOf("/api/move", token, "{}", "Sec-Fetch-Site", "cross-site")).isEqualTo(403);
    assertThat(moves).hasValue(0);
    assertThat(statusOf("/api/move", token, "{}", "Origin", server.address().toString()))
        .isEqualTo(200);
  }

  @Test
  void aRepeatedRequestActsOnce() throws Exception {
    String token = Token.read(Token.fileIn(folder)).asHeader();
    for (String key : List.of("a", "a", "b", "a")) {
      assertThat(statusOf("/api/move", token, "{}", "Idempotency-Key", key)).isEqualTo(200);
    }
    assertThat(moves).hasValue(2);
  }

  @Test
  void anEndlessChunkedBodyIsRefused() throws Exception {
    try (Socket socket = new Socket(server.address().getHost(), server.address().getPort())) {
      socket.setSoTimeout(10_000);
      String head =
          "POST /api/move HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\nAuthorization: "
              + Token.read(Token.fileIn(folder)).asHeader()
              + "\r\n\r\n7fffffff\r\n";
      socket.getOutputStream().write((head + " ".repeat(100_000)).getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 413");
    }
  }

  @Test
  void badAndOversizedBodiesAreRefused() throws Exception {
    String token = Token.read(Token.fileIn(folder)).asHeader();

    assertThat(statusOf("/api/move", token, "{")).isEqualTo(400);
    assertThat(statusOf("/api/move", token, "[".repeat(30_000))).isEqualTo(400);
    assertThat(statusOf("/api/move", token, " ".repeat(70_000))).isEqualTo(413);
    assertThat(moves).hasValue(0);
  }
}
