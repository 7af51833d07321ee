package dev.wrasse.core.mission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.sensing.Observation;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

class CorrectionTest {
  @Test
  void aSlowFixConvergesWhereThePapersGainDiverges() {
    OffsetFilter filter = new OffsetFilter();
    double paperM = 0;
    for (int fix = 0; fix < 20; fix++) {
      filter.advance(0.5);
      filter.fix(Vector3D.PLUS_I, 0.06, 0.02, 0.5);
      paperM += 5 * 0.5 * (0.06 - paperM);
    }
    assertThat(filter.offsetM().distance(new Vector3D(0.06, 0, 0))).isLessThan(0.001);
    assertThat(Math.abs(paperM)).isGreaterThan(100);
  }

  @Test
  void noisyFixesAndWildOnesAreIgnored() {
    OffsetFilter filter = new OffsetFilter();
    filter.fix(Vector3D.PLUS_I, 0.05, 0.2, 1);
    filter.fix(Vector3D.PLUS_I, 0.4, 0.02, 1);

    assertThat(filter.offsetM()).isEqualTo(Vector3D.ZERO);
  }

  @Test
  void acousticDriftIsCancelledNoFasterThanFiveCentimetresASecond() {
    DriftCorrection drift = new DriftCorrection(new Face(Vector3D.ZERO, 0, 90));
    Vector3D beforeM = Vector3D.ZERO;
    for (int cycle = 0; cycle < 200; cycle++) {
      Vector3D offsetM = new Vector3D(17, cycle == 0 ? -4 : -3.9, 0);
      drift.update(
          new Inputs(
              cycle * 0.05,
              null,
              0,
              CameraHealth.LIVE,
              List.of(new Observation.AcousticOffset(offsetM, 0.03)),
              null),
          0.05);
      assertThat(drift.setpointM(Vector3D.ZERO).distance(beforeM)).isLessThan(0.05 * 0.05 + 1e-9);
      beforeM = drift.setpointM(Vector3D.ZERO);
    }
    assertThat(beforeM.distance(new Vector3D(0, -0.1, 0))).isLessThan(0.002);
  }
}
