package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.scenes.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** What the sonars can hit: the face, and any round obstacles. */
public final class Surroundings {
  private static final double HALF_BEAM_RAD = Math.toRadians(12.5);
  private static final double NOISE_M = 0.01;

  private record Ball(Vector3D centreM, double radiusM) {}

  private final Face face;
  private final Dice dice;
  private final List<Ball> obstacles = new ArrayList<>();

  public Surroundings(Face face, long seed) {
    this.face = face;
    dice = new Dice(seed);
  }

  public Face face() {
    return face;
  }

  public synchronized void addObstacle(Vector3D centreM, double radiusM) {
    obstacles.add(new Ball(centreM, radiusM));
  }

  /** A Ping1D hears the nearest thing in its 25 degree beam. Infinite in open water. */
  public double forwardRangeM(Pose vehicle) {
    return DoubleStream.of(-HALF_BEAM_RAD, -HALF_BEAM_RAD / 2, 0, HALF_BEAM_RAD / 2, HALF_BEAM_RAD)
            .map(bearingRad -> exactRangeM(vehicle, bearingRad))
            .min()
            .orElseThrow()
        + noiseM();
  }

  /** A Ping360's beam is narrow enough to count as a ray. */
  public double scannedRangeM(Pose vehicle, double bearingRad) {
    return exactRangeM(vehicle, bearingRad) + noiseM();
  }

  private synchronized double noiseM() {
    return dice.normal(NOISE_M);
  }

  private synchronized double exactRangeM(Pose vehicle, double bearingRad) {
    Vector3D fromM =
        vehicle.positionM().add(Mounting.BLUEROV2.sonarAheadM(), new Vector3D(vehicle.yawRad(), 0));
    Vector3D direction = new Vector3D(vehicle.yawRad() + bearingRad, 0);
    double rangeM = face.rangeM(fromM, direction);
    for (Ball ball : obstacles) {
      double abeamM = ball.centreM.subtract(fromM).dotProduct(direction);
      double insideSquared =
          ball.radiusM * ball.radiusM - fromM.add(abeamM, direction).distanceSq(ball.centreM);
      if (abeamM > 0 && insideSquared > 0) {
        rangeM = Math.min(rangeM, Math.max(0, abeamM - Math.sqrt(insideSquared)));
      }
    }
    return rangeM;
  }
}
