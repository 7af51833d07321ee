package dev.wrasse.drivers.waterlinked;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.link.LineReceiver;
import dev.wrasse.drivers.link.Link;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** A DVL's velocity reports: JSON lines over TCP, or checksummed sentences over serial. */
public final class Dvl {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern SENTENCE = Pattern.compile("(wr[zx],[^*]*)\\*([0-9a-f]{2})");

  /** BlueOS's DVL extension gives a report this uncertain no weight. */
  private static final double MAX_FIGURE_OF_MERIT_MPS = 0.4;

  private Dvl() {}

  public static Sensor start(Endpoint endpoint, Consumer<Reading> readings) {
    Link link = new Link(endpoint);
    link.start(
        "dvl",
        new LineReceiver(line -> velocityOf(line, MonotonicClock.nowS()).ifPresent(readings)));
    return link::close;
  }

  /** Empty for other kinds of report, and for damaged ones. */
  static Optional<Reading.Velocity> velocityOf(String line, double nowS) {
    try {
      return line.startsWith("{") ? fromJson(JSON.readTree(line), nowS) : fromSentence(line, nowS);
    } catch (JsonProcessingException | NumberFormatException damaged) {
      return Optional.empty();
    }
  }

  // Early firmware sends no "type", so the report is known by its fields.
  private static Optional<Reading.Velocity> fromJson(JsonNode report, double nowS) {
    if (!report.has("velocity_valid")) {
      return Optional.empty();
    }
    Vector3D velocityMps =
        new Vector3D(
            report.path("vx").asDouble(Double.NaN),
            report.path("vy").asDouble(Double.NaN),
            report.path("vz").asDouble(Double.NaN));
    return Optional.of(
        judged(
            nowS,
            velocityMps,
            report.path("velocity_valid").asBoolean(),
            report.path("fom").asDouble(Double.NaN)));
  }

  private static Optional<Reading.Velocity> fromSentence(String line, double nowS) {
    Matcher sentence = SENTENCE.matcher(line);
    if (!sentence.matches() || crc8(sentence.group(1)) != Integer.parseInt(sentence.group(2), 16)) {
      return Optional.empty();
    }
    List<String> fields = List.of(sentence.group(1).split(",", -1));
    if (fields.size() < 8) {
      return Optional.empty();
    }
    // wrz,vx,vy,vz,valid,altitude,fom,... and the older wrx,time,vx,vy,vz,fom,altitude,valid,...
    boolean older = fields.get(0).equals("wrx");
    double[] velocityMps =
        fields.stream().skip(older ? 2 : 1).limit(3).mapToDouble(Double::parseDouble).toArray();
    return Optional.of(
        judged(
            nowS,
            new Vector3D(velocityMps),
            fields.get(older ? 7 : 4).equals("y"),
            Double.parseDouble(fields.get(older ? 5 : 6))));
  }

  private static Reading.Velocity judged(
      double nowS, Vector3D velocityMps, boolean locked, double figureOfMeritMps) {
    return new Reading.Velocity(
        nowS,
        velocityMps,
        locked
            && Double.isFinite(velocityMps.getNorm())
            && figureOfMeritMps < MAX_FIGURE_OF_MERIT_MPS);
  }

  static int crc8(String text) {
    int crc = 0;
    for (int i = 0; i < text.length(); i++) {
      crc ^= text.charAt(i);
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc << 1 ^ ((crc & 0x80) == 0 ? 0 : 0x07)) & 0xFF;
      }
    }
    return crc;
  }
}
