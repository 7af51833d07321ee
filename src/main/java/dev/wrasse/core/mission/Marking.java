package dev.wrasse.core.mission;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.sensing.Perception;
import dev.wrasse.core.viewpoints.ArcPlanner;
import dev.wrasse.core.viewpoints.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** Places the target and its face from the chosen point of the picture, and plans round it. */
public final class Marking {
  /** Further than this, a degree of heading or tilt moves the target by over 0.1 m. */
  static final double MAX_RANGE_M = 6;

  /** How far from square-on a pilot may be who believes that they are. */
  private static final double SQUARE_ON_DOUBT_DEG = 16;

  private Marking() {}

  /** {@code ray} is the unit ray to the target, in the camera's axes. */
  public static MissionPlan plan(
      MissionRequest request, Vector3D ray, Inputs now, Perception perception, VehicleSetup setup) {
    Pose vehicle = now.vehicle().pose(now.nowS());
    Pose camera = setup.mounting().camera(vehicle, now.vehicle().cameraTiltRad());
    Optional<Observation.WallLine> line = perception.freshWall(now.nowS());
    List<String> assumptions = new ArrayList<>();
    if (line.isEmpty()) {
      assumptions.add(
          "no wall angle was measured, so the vehicle is taken to face the wall squarely, and the arc is narrowed in case it does not");
    }
    Optional<Face> measured = measuredFace(perception, vehicle, now.nowS(), request.slopeDeg());
    double guessM = Objects.requireNonNullElse(request.rangeM(), request.arc().radiusM());
    if (measured.isEmpty()) {
      assumptions.add(
          String.format(
              Locale.ROOT,
              "no range was measured, so the wall is taken to be %.2f m ahead",
              guessM));
    }
    Face face =
        measured.orElse(
            new Face(
                vehicle.positionM().add(guessM, new Vector3D(vehicle.yawRad(), 0)),
                vehicle.yawRad(),
                request.slopeDeg()));
    Vector3D direction = camera.attitude().applyTo(ray);
    double rangeM = face.rangeM(camera.positionM(), direction);
    if (!(rangeM > 0 && rangeM <= MAX_RANGE_M)) {
      throw new BadInputException(
          "that point is not on the face within " + (int) MAX_RANGE_M + " m; move closer");
    }
    face = face.through(camera.positionM().add(rangeM, direction));
    List<Leg> legs =
        new ArcPlanner(face, request.arc(), setup.limits())
            .planFrom(vehicle.positionM(), line.isPresent() ? 0 : SQUARE_ON_DOUBT_DEG);
    return new MissionPlan(
        request.mode(),
        face,
        line.isPresent(),
        measured.isPresent(),
        request.arc(),
        legs,
        setup,
        assumptions);
  }

  /**
   * The face ahead by sonar. The line is trusted over the single beam, which a plant would stop.
   */
  static Optional<Face> measuredFace(
      Perception perception, Pose vehicle, double nowS, double slopeDeg) {
    return perception
        .freshWall(nowS)
        .map(line -> new Face(line.pointM(), line.facingRad(), slopeDeg))
        .or(
            () ->
                perception
                    .freshRange(nowS)
                    .map(echo -> new Face(echo.pointM(), vehicle.yawRad(), slopeDeg)));
  }
}
