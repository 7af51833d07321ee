package dev.wrasse.acceptance;

import dev.wrasse.sim.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A real broker on a loopback port, with TLS and a password, that can be stopped and started again.
 */
final class Mosquitto implements AutoCloseable {
  static final String PASSWORD = "correct horse";

  final int port = Loopback.freeTcpPort();
  final Path certificate;

  private final Path config;
  private Process process;

  Mosquitto(Path folder) throws IOException, InterruptedException {
    certificate = folder.resolve("broker.pem");
    Cli.program(
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-days",
            2,
            "-subj",
            "/CN=test broker",
            "-addext",
            "subjectAltName=IP:127.0.0.1",
            "-keyout",
            folder.resolve("broker.key"),
            "-out",
            certificate)
        .succeeded();
    Cli.program("mosquitto_passwd", "-c", "-b", folder.resolve("users"), "turbine", PASSWORD)
        .succeeded();
    config =
        Files.writeString(
            folder.resolve("mosquitto.conf"),
            """
        user %s
        listener %d 127.0.0.1
        certfile %s
        keyfile %4$s/broker.key
        password_file %4$s/users
        persistence true
        persistence_location %4$s/
        """
                .formatted(System.getProperty("user.name"), port, certificate, folder));
  }

  void start() throws IOException {
    // Debian keeps it in /usr/sbin, which is not on an ordinary user's path.
    process =
        new ProcessBuilder(
                "sh", "-c", "PATH=$PATH:/usr/sbin; exec mosquitto -c \"$0\"", config.toString())
            .redirectErrorStream(true)
            .redirectOutput(config.resolveSibling("mosquitto.log").toFile())
            .start();
    Suite.eventually(() -> subscribe("-t", "probe", "-E").status() == 0);
  }

  Cli subscribe(Object... options) throws IOException, InterruptedException {
    return Cli.program(
        Stream.concat(
                Stream.of(
                    "mosquitto_sub",
                    "-h",
                    "127.0.0.1",
                    "-p",
                    port,
                    "--cafile",
                    certificate,
                    "-u",
                    "turbine",
                    "-P",
                    PASSWORD),
                Arrays.stream(options))
            .toArray());
  }

  String retained(String topic) throws IOException, InterruptedException {
    return subscribe("-t", topic, "-C", 1, "-W", 1).out().strip();
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroy();
      process.onExit().join();
    }
  }
}
