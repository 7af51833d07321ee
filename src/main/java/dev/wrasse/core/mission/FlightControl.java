package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.sensing.Perception;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.Telemetry;
import dev.wrasse.core.vehicle.Vehicle;
import java.util.List;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** One control cycle: sense, let the mission decide, act. It runs at most one mission at a time. */
public final class FlightControl {
  public static final double CYCLE_S = 0.05;

  /** What one cycle of a mission saw and did. */
  public record Cycle(Inputs inputs, List<Command> commands) {}

  private final Vehicle vehicle;
  private final VehicleSetup setup;
  private final Perception perception;
  private Inputs latest;
  private @Nullable Mission mission;
  private @Nullable MissionPlan flown;

  public FlightControl(Vehicle vehicle, VehicleSetup setup, double nowS) {
    this.vehicle = vehicle;
    this.setup = setup;
    perception = new Perception(setup.mounting());
    latest = sense(nowS, List.of(), CameraHealth.LOST, null);
  }

  private Inputs sense(
      double nowS, List<Reading> readings, CameraHealth camera, @Nullable Reason stop) {
    Telemetry telemetry = vehicle.poll(nowS);
    List<Observation> observations = perception.observe(nowS, telemetry, readings);
    return new Inputs(
        nowS, telemetry, perception.dvlAgeS(nowS, telemetry), camera, observations, stop);
  }

  /** Empty unless a mission is running. */
  public Optional<Cycle> cycle(
      double nowS, List<Reading> readings, CameraHealth camera, @Nullable Reason stop) {
    latest = sense(nowS, readings, camera, stop);
    if (mission == null || !mission.progress().running()) {
      return Optional.empty();
    }
    List<Command> commands = mission.step(latest);
    commands.forEach(command -> vehicle.execute(command, nowS));
    return Optional.of(new Cycle(latest, commands));
  }

  public List<String> preflight(MissionPlan.Mode mode, long freeBytes) {
    return isFlying()
        ? List.of("a mission is running")
        : Preflight.problems(mode, latest, perception, setup, freeBytes);
  }

  /** {@code ray} is the unit ray to the target, in the camera's axes. */
  public MissionPlan plan(MissionRequest request, Vector3D ray) {
    return Marking.plan(request, ray, latest, perception, setup);
  }

  public void begin(MissionPlan plan) {
    if (isFlying()) {
      throw new IllegalStateException("a mission is running");
    }
    mission = plan.begin();
    flown = plan;
  }

  /** The face that the camera looks at, if a sonar has measured it. */
  public Optional<Face> faceAhead(double slopeDeg) {
    return flown != null && isFlying()
        ? Optional.of(flown).filter(MissionPlan::rangeMeasured).map(MissionPlan::face)
        : Marking.measuredFace(
            perception, latest.vehicle().pose(latest.nowS()), latest.nowS(), slopeDeg);
  }

  public boolean isFlying() {
    return progress().filter(Progress::running).isPresent();
  }

  /** Of the running mission, or else the last one. */
  public Optional<Progress> progress() {
    return Optional.ofNullable(mission).map(Mission::progress);
  }

  public boolean seesWallAngle() {
    return perception.freshWall(latest.nowS()).isPresent();
  }

  public Inputs latest() {
    return latest;
  }

  /** The best knowledge of the camera's pose at a recent time. */
  public Optional<Pose> cameraAt(double timeS) {
    return perception
        .poseAt(timeS)
        .map(estimate -> mission != null && isFlying() ? mission.corrected(estimate) : estimate)
        .map(pose -> setup.mounting().camera(pose, latest.vehicle().cameraTiltRad()));
  }
}
