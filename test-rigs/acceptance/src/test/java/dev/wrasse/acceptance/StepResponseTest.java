package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.sim.rov.Conditions;
import dev.wrasse.sim.rov.Dive;
import dev.wrasse.sim.rov.Mode;
import dev.wrasse.sim.rov.Sent;
import io.dronefleet.mavlink.common.MavFrame;
import io.dronefleet.mavlink.common.SetPositionTargetLocalNed;
import io.dronefleet.mavlink.util.EnumValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The simulator against ArduSub 4.5 SITL's recorded responses. */
class StepResponseTest {
  @ParameterizedTest
  @CsvSource({
    // test, file, axis, mask, position, velocity, messages, tolerance
    "pos_once_north_1m,        1, 0, 0xDF8, 1, 0,    1,    0.06",
    "pos_once_down_1m,         1, 2, 0xDF8, 1, 0,    1,    0.07",
    "posvel_10hz_east_1m,      1, 1, 0xDC0, 1, 0,    1000, 0.06",
    "pos_10hz_south_1m,        1, 0, 0xDF8, -1, 0,   1000, 0.20",
    "vel_north_0.3,            2, 0, 0xDC7, 0, 0.3,  1000, 0.06",
    "vel_east_0.3,             2, 1, 0xDC7, 0, 0.3,  1000, 0.06",
    "vel_down_0.3,             2, 2, 0xDC7, 0, 0.3,  1000, 0.10",
    "vel_north_0.05,           2, 0, 0xDC7, 0, 0.05, 1000, 0.04"
  })
  void followsTheRecording(
      String test,
      int file,
      int axis,
      int mask,
      double stepM,
      double speedMps,
      int messages,
      double toleranceM)
      throws IOException {
    Path csv = Suite.filesIn(Suite.realData("rov"), ".csv").get(file - 1);
    List<double[]> rows =
        Files.readAllLines(csv).stream()
            .filter(line -> line.startsWith(test + ","))
            .map(
                line ->
                    Arrays.stream(line.split(",", -1))
                        .skip(1)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
            .toList();
    Vector3D startM = new Vector3D(0, 0, 3);
    Vector3D unit = List.of(Vector3D.PLUS_I, Vector3D.PLUS_J, Vector3D.PLUS_K).get(axis);
    Dive dive = new Dive(Pose.level(startM, 0), Conditions.CALM, 1);
    dive.pressModeButton(Mode.GUIDED);
    Metronome stream = new Metronome(0.1);
    int sent = 0;
    double squares = 0;
    for (double[] row : rows) {
      if (sent < messages && stream.due(row[0])) {
        sent++;
        Vector3D at = startM.add(stepM, unit);
        Vector3D mps = unit.scalarMultiply(speedMps);
        dive.receiveFromAgent(
            new Sent(
                1,
                191,
                SetPositionTargetLocalNed.builder()
                    .coordinateFrame(MavFrame.MAV_FRAME_LOCAL_NED)
                    .typeMask(EnumValue.create(mask))
                    .x((float) at.getX())
                    .y((float) at.getY())
                    .z((float) at.getZ())
                    .vx((float) mps.getX())
                    .vy((float) mps.getY())
                    .vz((float) mps.getZ())
                    .build()));
      }
      dive.advanceTo(row[0], heard -> {});
      squares +=
          Math.pow(
              dive.truth().estimateM().subtract(startM).dotProduct(unit)
                  - (row[1 + axis] - rows.get(0)[1 + axis]),
              2);
    }
    double errorM = Math.sqrt(squares / rows.size());
    Suite.measured("%s: %.3f m RMS", test, errorM);
    assertThat(errorM).isLessThan(toleranceM);
  }
}
