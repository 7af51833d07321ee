package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.viewpoints.KeepOut;
import dev.wrasse.core.viewpoints.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape an arc. Those left out come from the site file, or from the defaults. */
final class ArcOptions {
  @Option(
      names = "--radius",
      paramLabel = "M",
      description = "From the crack to the vehicle's centre.")
  private @Nullable Double radiusM;

  @Option(names = "--views", paramLabel = "N", description = "From 3 to 15.")
  private @Nullable Integer views;

  @Option(
      names = "--from-deg",
      paramLabel = "A",
      description = "0 is along the face to the pilot's right, 90 straight out.")
  private @Nullable Double fromDeg;

  @Option(names = "--to-deg", paramLabel = "B", description = "Up to 180.")
  private @Nullable Double toDeg;

  @Option(
      names = "--slope-deg",
      paramLabel = "S",
      description = "90 is vertical; an embankment may be as shallow as 30.")
  private @Nullable Double slopeDeg;

  @Option(
      names = "--blocked",
      paramLabel = "FROM,TO",
      description = "Azimuths with no view of the crack. Repeatable.")
  private List<String> blocked = new ArrayList<>();

  @Option(
      names = "--keep-out",
      paramLabel = "ALONG,OUT,DOWN,RADIUS",
      description = "A sphere to stay clear of, in metres from the crack. Repeatable.")
  private List<String> keepOuts = new ArrayList<>();

  /** The keys of a {@link MissionOrder} that were given; the rest are null. */
  ObjectNode given() {
    ObjectNode order =
        Json.MAPPER
            .createObjectNode()
            .put("radius_m", radiusM)
            .put("views", views)
            .put("from_deg", fromDeg)
            .put("to_deg", toDeg)
            .put("slope_deg", slopeDeg);
    if (!blocked.isEmpty()) {
      order.set(
          "blocked",
          Json.MAPPER.valueToTree(
              blocked.stream()
                  .map(text -> numbers("--blocked", text, 2))
                  .map(n -> new Sector(n[0], n[1]))
                  .toList()));
    }
    if (!keepOuts.isEmpty()) {
      order.set(
          "keep_outs",
          Json.MAPPER.valueToTree(
              keepOuts.stream()
                  .map(text -> numbers("--keep-out", text, 4))
                  .map(n -> new KeepOut(n[0], n[1], n[2], n[3]))
                  .toList()));
    }
    return order;
  }

  static Spot spot(String text) {
    double[] shares = numbers("--target", text, 2);
    return new Spot(shares[0], shares[1]);
  }

  private static double[] numbers(String option, String text, int count) {
    String number = " *[-+]?(\\d+\\.?\\d*|\\.\\d+) *";
    if (!text.matches(number + "(," + number + "){" + (count - 1) + "}")) {
      throw new BadInputException(
          option + " takes " + count + " numbers with commas between, not '" + text + "'");
    }
    return Arrays.stream(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
  }
}
