package dev.wrasse.agent.site;

import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.camera.VideoSource;
import dev.wrasse.vision.Inference;
import org.jspecify.annotations.Nullable;

/** A site file, with every default filled in. It names exactly one job. */
public record Site(
    int format,
    String dataDir,
    String model,
    Inference.Provider provider,
    Api api,
    Camera camera,
    Recordings recordings,
    @Nullable DamSettings dam,
    @Nullable TurbineSettings turbine) {
  static final int FORMAT = 1;

  public Site {
    if (format != FORMAT) {
      throw new BadInputException(
          "format " + format + " needs another version of Wrasse; this one reads " + FORMAT);
    }
  }

  /** Where the HTTP API listens. */
  public record Api(String host, int port) {
    public Api {
      BadInputException.requireInRange("the port", port, 0, 65_535);
    }
  }

  /** How much disk video and telemetry logs may take. */
  public record Recordings(boolean video, long budgetMb, long minFreeMb) {
    public Recordings {
      BadInputException.requireInRange("budget_mb", (double) budgetMb, 1, 1e9);
      BadInputException.requireInRange("min_free_mb", (double) minFreeMb, 0, 1e9);
    }
  }

  /** The camera, and what is known of its optics. */
  public record Camera(
      String source, double latencyS, double fieldOfViewDeg, @Nullable String calibration) {
    public Camera {
      VideoSource.parse(source);
      BadInputException.requireInRange("latency_s", latencyS, 0, 2);
      BadInputException.requireInRange("field_of_view_deg", fieldOfViewDeg, 10, 150);
    }
  }
}
