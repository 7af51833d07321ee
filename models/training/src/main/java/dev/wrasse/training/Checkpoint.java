package dev.wrasse.training;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import dev.wrasse.core.BadInputException;
import dev.wrasse.vision.ModelCard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A run's whole state after a step, as CBOR.
 *
 * @param earlierRuns those that made the starting weights
 */
record Checkpoint(
    int format,
    Plan plan,
    int step,
    List<ModelCard.Run> earlierRuns,
    List<Curves.Point> curves,
    Map<String, float[]> weights,
    Map<String, float[]> moments) {
  static final int FORMAT = 1;
  private static final ObjectMapper CBOR = new CBORMapper();

  static Checkpoint read(Path file, Plan plan) {
    Checkpoint saved;
    try {
      saved = CBOR.readValue(file.toFile(), Checkpoint.class);
    } catch (IOException e) {
      throw new BadInputException(file + " is not a readable checkpoint; choose another --out", e);
    }
    if (saved.format != FORMAT) {
      throw new BadInputException(
          file + " has format " + saved.format + ", which needs a newer Wrasse");
    }
    if (!plan.equals(saved.plan)) {
      throw new BadInputException(
          file
              + " belongs to `"
              + saved.plan.describe(saved.step).command()
              + "`; repeat those options or choose another --out");
    }
    return saved;
  }

  byte[] toBytes() throws IOException {
    return CBOR.writeValueAsBytes(this);
  }
}
