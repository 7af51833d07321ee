package dev.wrasse.core.sensing;

import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.core.vehicle.PoseHistory;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.core.vehicle.Telemetry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** Turns readings into observations, and remembers the latest of each kind. */
public final class Perception {
  private static final double SWEEP_S = 2.5;

  private final Mounting mounting;
  private PoseHistory history = new PoseHistory();
  private boolean hadPosition;
  private final List<Observation.Echo> sweep = new ArrayList<>();
  private double sweepStartS;
  private double tiltRad;
  private @Nullable Stamped<Observation.Echo> range;
  private @Nullable Stamped<Observation.WallLine> wall;
  private Stamped<Boolean> bottomLock = Stamped.never(false);

  public Perception(Mounting mounting) {
    this.mounting = mounting;
  }

  public List<Observation> observe(double nowS, Telemetry telemetry, List<Reading> readings) {
    // Poses from before a position came or went are in another frame.
    if (hadPosition != telemetry.hasPosition(nowS)) {
      hadPosition = !hadPosition;
      history = new PoseHistory();
    }
    if (hadPosition || telemetry.depthM().everArrived()) {
      history.add(telemetry.heading().timeS(), telemetry.pose(nowS));
    }
    tiltRad = telemetry.cameraTiltRad();
    List<Observation> observations = new ArrayList<>();
    for (Reading reading : readings) {
      history.at(reading.timeS()).ifPresent(pose -> place(reading, pose, observations));
    }
    return observations;
  }

  private void place(Reading reading, Pose pose, List<Observation> observations) {
    if (reading instanceof Reading.Range ahead) {
      range = new Stamped<>(ahead.timeS(), echo(pose, 0, ahead.rangeM(), false));
      observations.add(range.value());
    } else if (reading instanceof Reading.Ping ping) {
      addToSweep(ping, pose, observations);
    } else if (reading instanceof Reading.Velocity velocity) {
      // A DVL that has reported at all is watched from then on, even if it never locks.
      double lockS =
          velocity.valid()
              ? velocity.timeS()
              : bottomLock.everArrived() ? bottomLock.timeS() : velocity.timeS() - 3600;
      bottomLock = new Stamped<>(lockS, true);
    } else if (reading instanceof Reading.Acoustic fix) {
      observations.add(
          new Observation.AcousticOffset(
              new Vector3D(fix.northM(), fix.eastM(), pose.positionM().getZ())
                  .subtract(pose.positionM()),
              fix.noiseM()));
    } else if (reading instanceof Reading.TargetRay target) {
      Pose camera = mounting.camera(pose, tiltRad);
      observations.add(
          new Observation.Sighting(
              pose, camera.positionM(), camera.attitude().applyTo(target.ray())));
    } else if (reading instanceof Reading.Still still) {
      observations.add(new Observation.Captured(still.view(), pose, tiltRad));
    }
  }

  private void addToSweep(Reading.Ping ping, Pose pose, List<Observation> observations) {
    if (ping.timeS() - sweepStartS > SWEEP_S) {
      WallFit.of(sweep)
          .ifPresent(
              line -> {
                wall = new Stamped<>(ping.timeS(), line);
                observations.add(line);
              });
      sweep.clear();
      sweepStartS = ping.timeS();
    }
    Double rangeM = ping.rangeM();
    if (rangeM != null) {
      Observation.Echo echo = echo(pose, ping.bearingRad(), rangeM, true);
      sweep.add(echo);
      observations.add(echo);
    }
  }

  private Observation.Echo echo(Pose pose, double bearingRad, double rangeM, boolean scanned) {
    Rotation attitude = pose.attitude();
    Vector3D sonarM =
        pose.positionM().add(mounting.sonarAheadM(), attitude.applyTo(Vector3D.PLUS_I));
    return new Observation.Echo(
        sonarM, attitude.applyTo(new Vector3D(bearingRad, 0)), rangeM, scanned);
  }

  public Optional<Pose> poseAt(double timeS) {
    return history.at(timeS);
  }

  public Optional<Observation.Echo> freshRange(double nowS) {
    return Optional.ofNullable(range).filter(latest -> latest.ageS(nowS) < 1).map(Stamped::value);
  }

  public Optional<Observation.WallLine> freshWall(double nowS) {
    return Optional.ofNullable(wall)
        .filter(latest -> latest.ageS(nowS) < 2 * SWEEP_S)
        .map(Stamped::value);
  }

  /**
   * How long the autopilot has gone without a valid velocity. Both the DVL's own port and the
   * messages that feed the autopilot count where they have been heard, and the older decides.
   */
  public double dvlAgeS(double nowS, Telemetry telemetry) {
    return Stream.of(bottomLock, telemetry.dvl())
        .filter(Stamped::everArrived)
        .mapToDouble(heard -> heard.ageS(nowS))
        .max()
        .orElse(bottomLock.ageS(nowS));
  }
}
