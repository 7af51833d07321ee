package dev.wrasse.agent.cli;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.mission.MissionRequest;
import dev.wrasse.core.viewpoints.ArcPlanner;
import dev.wrasse.core.viewpoints.Leg;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code wrasse plan}. */
@Command(
    name = "plan",
    description =
        "Plan an arc of viewpoints. The crack is the origin; x runs along the wall, y out and z down.",
    footer = {"", "Example:", "  wrasse plan --radius 1.5 --views 5 --blocked 60,80"})
public final class PlanCommand implements Callable<Integer> {
  @Mixin private ArcOptions arc;
  @Mixin private Output output;

  @Option(
      names = "--depth",
      paramLabel = "M",
      description = "The crack's depth (default ${DEFAULT-VALUE}).")
  private double depthM = 10;

  @Option(
      names = "--config",
      paramLabel = "SITE.toml",
      description = "Take limits and defaults from a site file.")
  private @Nullable Path config;

  record Viewpoint(double azimuthDeg, @JsonUnwrapped Place place) {}

  record Place(
      @JsonProperty("x_m") double alongM,
      @JsonProperty("y_m") double outM,
      @JsonProperty("z_m") double downM) {}

  record Route(List<Viewpoint> viewpoints, List<Place> path, double lengthM) {}

  @Override
  public Integer call() throws IOException {
    BadInputException.requireInRange("--depth", depthM, -10, 1000);
    DamSettings dam = config == null ? SiteFile.damDefaults() : SiteFile.read(config).site().dam();
    if (dam == null) {
      throw new BadInputException(config + " has no [dam] table");
    }
    MissionRequest request = dam.mission().with(arc.given()).toRequest();
    Face face = new Face(new Vector3D(0, 0, depthM), -Math.PI / 2, request.slopeDeg());
    List<Leg> legs = new ArcPlanner(face, request.arc(), dam.limits()).plan();
    Route route =
        new Route(
            legs.stream()
                .map(leg -> new Viewpoint(rounded(leg.azimuthDeg()), place(face, leg.viewpointM())))
                .toList(),
            legs.stream()
                .flatMap(leg -> leg.pathM().stream().skip(leg.equals(legs.get(0)) ? 0 : 1))
                .map(point -> place(face, point))
                .toList(),
            rounded(legs.stream().mapToDouble(Leg::lengthM).sum()));
    return output.print(route, () -> table(route));
  }

  private static Place place(Face face, Vector3D worldM) {
    Vector3D level = face.toLevel(worldM);
    return new Place(rounded(level.getX()), rounded(level.getY()), rounded(level.getZ()));
  }

  private static double rounded(double value) {
    return Math.round(value * 1e6) / 1e6;
  }

  private static String table(Route route) {
    StringBuilder text = new StringBuilder("azimuth_deg     x_m     y_m     z_m\n");
    route.viewpoints.forEach(
        view ->
            text.append(
                String.format(
                    Locale.ROOT,
                    "%11.1f %7.2f %7.2f %7.2f\n",
                    view.azimuthDeg,
                    view.place.alongM,
                    view.place.outM,
                    view.place.downM)));
    return text + String.format(Locale.ROOT, "path: %.2f m", route.lengthM);
  }
}
