package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.sensing.Observation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * Cancels the autopilot's drift with fixes that do not feed it: sonar, the picture and acoustics.
 */
final class DriftCorrection {
  private static final double SLEW_MPS = 0.05;
  private static final double SONAR_NOISE_M = 0.02;
  private static final double SIGHTING_NOISE_RAD = Math.toRadians(1);

  /** Beyond this, a single beam's edge reaches the face well before its centre does. */
  private static final double SQUARE_ON_RAD = Math.toRadians(12);

  private final Face face;
  private final OffsetFilter filter = new OffsetFilter();
  private final Map<Class<?>, Double> lastFixS = new HashMap<>();
  private @Nullable Vector3D acousticOriginM;
  private Vector3D appliedM = Vector3D.ZERO;

  DriftCorrection(Face face) {
    this.face = face;
  }

  void update(Inputs in, double elapsedS) {
    filter.advance(elapsedS);
    in.observations().forEach(observation -> take(observation, in.nowS()));
    Vector3D gapM = filter.offsetM().subtract(appliedM);
    double reachM = SLEW_MPS * elapsedS;
    appliedM = gapM.getNorm() <= reachM ? filter.offsetM() : appliedM.add(reachM, gapM.normalize());
  }

  private void take(Observation observation, double nowS) {
    Vector3D targetM = face.originM();
    if (observation instanceof Observation.Echo echo
        && !echo.scanned()
        && Vector3D.angle(echo.direction().negate(), face.normal()) < SQUARE_ON_RAD) {
      fix(observation, nowS, targetM.subtract(echo.pointM()), SONAR_NOISE_M, face.normal());
    } else if (observation instanceof Observation.WallLine line) {
      // On a slope the line lies at the sonar's depth, so it is compared with the face's contour
      // there.
      Vector3D contourM =
          targetM.add(
              (line.pointM().getZ() - targetM.getZ()) / face.downSlope().getZ(), face.downSlope());
      fix(
          observation,
          nowS,
          contourM.subtract(line.pointM()),
          Math.max(SONAR_NOISE_M, line.scatterM()),
          new Vector3D(line.facingRad(), 0));
    } else if (observation instanceof Observation.Sighting sighting) {
      Vector3D toTargetM = targetM.subtract(sighting.fromM());
      Vector3D sideways = new Vector3D(sighting.direction().getAlpha() + Math.PI / 2, 0);
      fix(
          observation,
          nowS,
          toTargetM,
          SIGHTING_NOISE_RAD * toTargetM.getNorm(),
          sideways,
          sideways.crossProduct(sighting.direction()));
    } else if (observation instanceof Observation.AcousticOffset acoustic
        && acoustic.noiseM() <= OffsetFilter.MAX_NOISE_M) {
      acousticOriginM =
          Objects.requireNonNullElse(
              acousticOriginM, acoustic.offsetM().subtract(filter.offsetM()));
      fix(
          observation,
          nowS,
          acoustic.offsetM().subtract(acousticOriginM),
          acoustic.noiseM(),
          Vector3D.PLUS_I,
          Vector3D.PLUS_J);
    }
  }

  /**
   * Takes {@code offsetM} as a measure of b along the given directions, and says nothing of others.
   */
  private void fix(
      Observation source, double nowS, Vector3D offsetM, double noiseM, Vector3D... directions) {
    double sinceS =
        nowS
            - Objects.requireNonNullElse(
                lastFixS.put(source.getClass(), nowS), Double.NEGATIVE_INFINITY);
    for (Vector3D direction : directions) {
      filter.fix(direction, offsetM.dotProduct(direction), noiseM, sinceS);
    }
  }

  Vector3D truePositionM(Vector3D estimateM) {
    return estimateM.add(filter.offsetM());
  }

  /** The point to send the autopilot so that the vehicle truly goes to {@code wantedM}. */
  Vector3D setpointM(Vector3D wantedM) {
    return wantedM.subtract(appliedM);
  }
}
