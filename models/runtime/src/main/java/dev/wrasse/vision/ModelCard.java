package dev.wrasse.vision;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wrasse.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a model was made from and how it scores. It lies beside the model, as NAME.card.json.
 *
 * @param training each run that led to these weights, oldest first
 * @param scores by the name of the data that they were measured on
 */
public record ModelCard(
    int format,
    String sha256,
    String network,
    long parameters,
    List<Run> training,
    Map<String, Map<String, Double>> scores) {
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** One training run. */
  public record Run(String command, long seed, String data, int steps) {}

  public static ModelCard of(byte[] model, String network, long parameters, List<Run> training) {
    return new ModelCard(FORMAT, hashOf(model), network, parameters, training, Map.of());
  }

  public static Path fileFor(Path model) {
    return model.resolveSibling(
        model.getFileName().toString().replaceFirst("\\.onnx$", "") + ".card.json");
  }

  /** The model's card, if it has one. A card that describes other weights is an error. */
  public static Optional<ModelCard> check(Path model) throws IOException {
    return check(model, hashOf(Files.readAllBytes(model)));
  }

  static Optional<ModelCard> check(Path model, String hash) {
    Path file = fileFor(model);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      ModelCard card = JSON.readValue(file.toFile(), ModelCard.class);
      if (card == null) {
        throw new IOException("it holds only null");
      } else if (card.format != FORMAT) {
        throw new BadInputException(
            file + " has format " + card.format + "; this Wrasse reads " + FORMAT);
      }
      if (!hash.equals(card.sha256)) {
        throw new BadInputException(
            "model "
                + model
                + " is damaged, or is not the one that "
                + file.getFileName()
                + " describes; copy the two together");
      }
      return Optional.of(card);
    } catch (IOException e) {
      throw new BadInputException(file + " is not a readable model card", e);
    }
  }

  static String hashOf(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  public ModelCard withScores(String data, Map<String, Double> measured) {
    Map<String, Map<String, Double>> all = new TreeMap<>(scores);
    all.put(data, measured);
    return new ModelCard(format, sha256, network, parameters, training, all);
  }

  public byte[] toBytes() throws IOException {
    return (JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n").getBytes(UTF_8);
  }
}
