package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.MissionRequest;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.mission.VehicleSetup;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.Stamped;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.drivers.mavlink.ArduSub;
import dev.wrasse.drivers.mavlink.Envelope;
import dev.wrasse.scenes.Dice;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.Dive;
import dev.wrasse.sim.rov.Mode;
import dev.wrasse.sim.rov.Sent;
import dev.wrasse.sim.rov.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * The production controller and MAVLink logic against the simulated vehicle, in simulated time,
 * with no pictures.
 */
final class SimulatedFlight {
  private static final long PLENTY_OF_DISK = 1L << 40;
  private static final double TRACKER_DELAY_S = 0.2;

  final Dive dive;
  final Face face;
  final Surroundings surroundings;
  final FlightControl control;
  final List<Stamped<Command>> commands = new ArrayList<>();
  final List<Stamped<Sent>> heard = new ArrayList<>();
  final List<Object> sent = new ArrayList<>();
  final Map<Integer, Double> trueErrorsM = new TreeMap<>();
  MissionPlan plan;
  CameraHealth camera = CameraHealth.LIVE;
  Reason stop;
  boolean ping1d = true;
  boolean ping360 = true;
  boolean tracking = true;
  boolean agentAlive = true;
  Runnable eachCycle = () -> {};
  double nowS;
  double leastClearanceM = Double.POSITIVE_INFINITY;

  private final ArduSub vehicle;
  private final Dice dice;
  final List<Reading> delayed = new ArrayList<>();
  private int cycles;

  SimulatedFlight(Conditions conditions, long seed) {
    this(conditions, seed, 90, 0);
  }

  /**
   * The vehicle starts with the crack 1.5 m away down the face's normal, turned off it by {@code
   * askewDeg}.
   */
  SimulatedFlight(Conditions conditions, long seed, double slopeDeg, double askewDeg) {
    dice = new Dice(seed);
    face = new Face(new Vector3D(4, -2, 10), dice.angleRad(), slopeDeg);
    surroundings = new Surroundings(face, seed);
    Vector3D startM =
        face.originM()
            .add(
                1.5,
                new Vector3D(
                    face.facingRad() + Math.PI, Math.toRadians(Math.max(-30, slopeDeg - 90))));
    dive =
        new Dive(Pose.level(startM, face.facingRad() + Math.toRadians(askewDeg)), conditions, seed);
    vehicle =
        new ArduSub(
            message -> {
              sent.add(message);
              dive.receiveFromAgent(new Sent(ArduSub.SYSTEM, ArduSub.COMPONENT, message));
            });
    control = new FlightControl(vehicle, VehicleSetup.DEFAULT, 0);
  }

  List<String> preflight(MissionPlan.Mode mode) {
    return control.preflight(mode, PLENTY_OF_DISK);
  }

  SimulatedFlight start() {
    return start(MissionPlan.Mode.GUIDED, Arc.DEFAULT);
  }

  SimulatedFlight start(MissionPlan.Mode mode, Arc arc) {
    runFor(6);
    runUntil(() -> preflight(mode).isEmpty(), 10);
    assertThat(preflight(mode)).isEmpty();
    plan =
        control.plan(
            new MissionRequest(mode, Spot.CENTRE, arc, face.slopeDeg(), null), rayToCrack());
    control.begin(plan);
    return this;
  }

  private Vector3D rayToCrack() {
    return dive.truth().camera().relative(Pose.level(face.originM(), 0)).positionM().normalize();
  }

  SimulatedFlight runFor(double seconds) {
    runUntil(() -> false, seconds);
    return this;
  }

  Progress runToEnd() {
    runUntil(() -> !control.isFlying(), 1000);
    return progress();
  }

  Progress progress() {
    return control.progress().orElseThrow();
  }

  void runUntil(BooleanSupplier done, double patienceS) {
    for (double endS = nowS + patienceS; nowS < endS && !done.getAsBoolean(); ) {
      cycle();
    }
  }

  private void cycle() {
    cycles++;
    for (int step = 4; step >= 0; step--) {
      nowS = cycles * FlightControl.CYCLE_S - step * 0.01;
      dive.advanceTo(
          nowS,
          message -> {
            heard.add(new Stamped<>(nowS, message));
            vehicle.receive(
                new Envelope(message.system(), message.component(), message.message()), nowS);
          });
    }
    eachCycle.run();
    Dive.Truth truth = dive.truth();
    if (control.isFlying() && truth.mode() == Mode.GUIDED && truth.armed()) {
      leastClearanceM = Math.min(leastClearanceM, face.clearanceM(truth.vehicle().positionM()));
    }
    if (agentAlive) {
      control
          .cycle(nowS, readings(truth.vehicle()), camera, stop)
          .ifPresent(cycle -> cycle.commands().forEach(this::obey));
    }
  }

  private List<Reading> readings(Pose pose) {
    List<Reading> readings =
        new ArrayList<>(
            delayed.stream().filter(reading -> nowS - reading.timeS() >= TRACKER_DELAY_S).toList());
    delayed.removeAll(readings);
    double aheadM = surroundings.forwardRangeM(pose);
    if (ping1d && cycles % 2 == 0 && aheadM < 30) {
      readings.add(new Reading.Range(nowS, aheadM));
    }
    if (ping360) {
      double bearingRad = Math.toRadians(4 * Math.abs(cycles % 100 - 50) - 100);
      double rangeM = surroundings.scannedRangeM(pose, bearingRad);
      readings.add(new Reading.Ping(nowS, bearingRad, rangeM > 0.6 && rangeM < 6 ? rangeM : null));
    }
    if (tracking && control.isFlying() && cycles % 4 == 0 && rayToCrack().getX() > 0.8) {
      delayed.add(
          new Reading.TargetRay(
              nowS,
              rayToCrack()
                  .add(new Vector3D(0, dice.normal(0.005), dice.normal(0.005)))
                  .normalize()));
    }
    return readings;
  }

  private void obey(Command command) {
    commands.add(new Stamped<>(nowS, command));
    if (command instanceof Command.Capture capture) {
      delayed.add(new Reading.Still(nowS, capture.view()));
      // Measured from the real crack, since the plan's frame is the estimator's and drifts with it.
      Vector3D wantedM =
          face.originM()
              .add(plan.legs().get(capture.view()).viewpointM().subtract(plan.face().originM()));
      trueErrorsM.put(capture.view(), dive.truth().vehicle().positionM().distance(wantedM));
    }
  }

  <T extends Command> List<Stamped<T>> commandsSince(double sinceS, Class<T> kind) {
    return commands.stream()
        .filter(given -> given.timeS() >= sinceS && kind.isInstance(given.value()))
        .map(given -> new Stamped<>(given.timeS(), kind.cast(given.value())))
        .toList();
  }

  double meanTrueErrorM() {
    return trueErrorsM.values().stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }
}
