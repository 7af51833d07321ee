package dev.wrasse.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One run of the command line in this process, with what it printed. */
record Cli(int status, String out, String err) {
  static Cli run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      int status =
          Main.execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
      return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }

  /** The command line as a process of its own, for tests that signal or kill it. */
  static Process spawn(Path log, Object... arguments) throws IOException {
    return spawn(List.of(), "", log, arguments);
  }

  /** {@code prefix} is a program to run it under. */
  static Process spawn(List<String> prefix, String javaOptions, Path log, Object... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.add(Path.of(System.getProperty("wrasse.home"), "deploy", "launch").toString());
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    process
        .environment()
        .putAll(
            Map.of(
                "WRASSE_CLASSPATH",
                System.getProperty("java.class.path"),
                "JDK_JAVA_OPTIONS",
                javaOptions,
                "WRASSE_LOG",
                "info"));
    return process.start();
  }

  /** Runs another program to its end. */
  static Cli program(Object... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList())
            .redirectErrorStream(true)
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Cli(process.waitFor(), out, out);
  }

  Cli succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  JsonNode json() {
    return Json.read(succeeded().out, JsonNode.class);
  }

  void isBadInput(String cause) {
    assertThat(status).as(err).isEqualTo(2);
    assertThat(err.lines().filter(line -> !line.matches("\\d\\d:\\d\\d:.*")))
        .singleElement()
        .asString()
        .startsWith("wrasse: ")
        .contains(cause);
  }
}
