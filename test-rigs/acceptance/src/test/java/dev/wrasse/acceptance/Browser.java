package dev.wrasse.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Chromium, through Playwright and src/test/browser/drive.js. */
final class Browser implements AutoCloseable {
  private final Process driver;
  private final BufferedReader replies;

  Browser() throws IOException {
    driver =
        new ProcessBuilder("node", "test-rigs/acceptance/src/test/browser/drive.js")
            .directory(new File(System.getProperty("wrasse.home")))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    replies = driver.inputReader(UTF_8);
  }

  JsonNode run(Object... command) throws IOException {
    driver
        .getOutputStream()
        .write(
            (Json.write(
                        Arrays.stream(command)
                            .map(part -> part instanceof Path ? part.toString() : part)
                            .toList())
                    + "\n")
                .getBytes(UTF_8));
    driver.getOutputStream().flush();
    JsonNode reply =
        Json.MAPPER.readTree(requireNonNull(replies.readLine(), "the browser has gone"));
    assertThat(reply.path("error").asText()).as(Arrays.toString(command)).isEmpty();
    return reply.get("value");
  }

  @Override
  public void close() throws IOException {
    driver.getOutputStream().close();
    driver.onExit().completeOnTimeout(driver, 10, TimeUnit.SECONDS).join().destroyForcibly();
  }
}
