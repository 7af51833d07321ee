package dev.wrasse.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The secret that guards the API. It is made at first start, and only its owner may read the file.
 */
public final class Token {
  private static final int MIN_CHARS = 16;

  private final String secret;

  private Token(String secret) {
    this.secret = secret;
  }

  public static Path fileIn(Path dataDir) {
    return dataDir.resolve("token");
  }

  /** A second token that can only read, for dashboards and Prometheus. */
  public static Path readOnlyFileIn(Path dataDir) {
    return dataDir.resolve("read-token");
  }

  public static Token readOrCreate(Path file) throws IOException {
    if (!Files.exists(file)) {
      byte[] random = new byte[24];
      new SecureRandom().nextBytes(random);
      // A temporary file is created readable by its owner alone.
      Path draft = Files.createTempFile(file.getParent(), ".token", "");
      Files.writeString(
          draft,
          HexFormat.of().formatHex(random) + "\n",
          StandardOpenOption.WRITE,
          StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return read(file);
  }

  public static Token read(Path file) throws IOException {
    InputFiles.requireContent(file, 1);
    String secret = Files.readString(file, StandardCharsets.ISO_8859_1).strip();
    if (!secret.matches("\\p{Graph}{" + MIN_CHARS + ",200}")) {
      throw new BadInputException(
          file
              + " must hold one word of at least "
              + MIN_CHARS
              + " characters; delete it for a new one");
    }
    return new Token(secret);
  }

  /** A browser never sends the part after #, so the token stays out of requests and logs. */
  public String consoleLink(URI address) {
    return address + "/#token=" + URLEncoder.encode(secret, UTF_8);
  }

  public String asHeader() {
    return "Bearer " + secret;
  }

  boolean admits(@Nullable String authorization) {
    return authorization != null
        && MessageDigest.isEqual(asHeader().getBytes(UTF_8), authorization.getBytes(UTF_8));
  }
}
