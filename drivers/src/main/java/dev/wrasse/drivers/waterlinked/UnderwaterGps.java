package dev.wrasse.drivers.waterlinked;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Polls an Underwater GPS for its acoustic position.
 *
 * @param headingDeg the compass heading of the topside unit's forward axis; the unit must not move
 */
public record UnderwaterGps(URI address, double headingDeg) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration PERIOD = Duration.ofMillis(250);
  private static final int TIMEOUT_MS = 1000;
  private static final int MAX_REPLY_BYTES = 16_384;

  public UnderwaterGps {
    if (!"http".equals(address.getScheme()) || address.getHost() == null) {
      throw new BadInputException("the Underwater GPS's address must be like http://HOST");
    }
    BadInputException.requireInRange("the Underwater GPS's heading in degrees", headingDeg, 0, 360);
  }

  public Sensor start(Consumer<Reading> readings) {
    return Worker.start(
            "ugps",
            worker -> {
              fixOf(fetch(), MonotonicClock.nowS()).ifPresent(readings);
              worker.pause(PERIOD);
            })
        ::close;
  }

  private JsonNode fetch() throws IOException {
    // No proxy and no redirect: the agent contacts only what its site file names.
    HttpURLConnection request =
        (HttpURLConnection)
            address
                .resolve("/api/v1/position/acoustic/filtered")
                .toURL()
                .openConnection(Proxy.NO_PROXY);
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout(TIMEOUT_MS);
    request.setReadTimeout(TIMEOUT_MS);
    try (InputStream reply = request.getInputStream()) {
      return JSON.readTree(reply.readNBytes(MAX_REPLY_BYTES));
    }
  }

  private Optional<Reading> fixOf(JsonNode reply, double nowS) {
    Vector3D localM =
        new Vector3D(reply.path("x").asDouble(Double.NaN), reply.path("y").asDouble(Double.NaN), 0);
    double noiseM = reply.path("std").asDouble(-1);
    if (!reply.path("position_valid").asBoolean() || localM.isNaN() || noiseM <= 0) {
      return Optional.empty();
    }
    Vector3D northEastM =
        Pose.level(Vector3D.ZERO, Math.toRadians(headingDeg)).attitude().applyTo(localM);
    return Optional.of(new Reading.Acoustic(nowS, northEastM.getX(), northEastM.getY(), noiseM));
  }
}
