package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.Payload;
import dev.wrasse.vision.TargetTracker;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;

class TargetTrackerTest {
  private static final Lens LENS = Lens.ideal(Payload.CAMERA);

  private static Pose onArc(DamSite site, double azimuthDeg) {
    Vector3D atM =
        site.face().toWorld(new Vector3D(Math.toRadians(azimuthDeg), 0).scalarMultiply(1.3));
    return Pose.level(atM, site.face().originM().subtract(atM).getAlpha() + 0.03);
  }

  private static Picture seen(DamSite site, Pose camera) {
    return site.photograph(Payload.CAMERA, camera, 1).picture();
  }

  @Test
  void theTargetIsFoundRoundTheArcFromAWrongPoseAndNeverOnAnotherWall() {
    int found = 0;
    double worstDeg = 0;
    for (int seed = 0; seed < 8; seed++) {
      DamSite site = DamSite.draw(seed);
      TargetTracker tracker =
          new TargetTracker(LENS, site.face(), seen(site, onArc(site, 90)), onArc(site, 90));
      for (int azimuthDeg = 30; azimuthDeg <= 150; azimuthDeg += 30) {
        Pose camera = onArc(site, azimuthDeg);
        Pose believed = camera.at(camera.positionM().add(new Vector3D(0.05, -0.05, 0.04)));
        Optional<Vector3D> ray = tracker.find(seen(site, camera), believed, true);
        if (ray.isPresent()) {
          found++;
          worstDeg =
              Math.max(
                  worstDeg,
                  Math.toDegrees(
                      Vector3D.angle(
                          camera.attitude().applyTo(ray.get()),
                          site.face().originM().subtract(camera.positionM()))));
        }
        assertThat(tracker.find(seen(DamSite.draw(100 + seed), camera), believed, true)).isEmpty();
      }
    }
    Suite.measured("tracker: %d of 40 views, worst error %.2f degrees", found, worstDeg);
    assertThat(found).isGreaterThanOrEqualTo(32);
    assertThat(worstDeg).isLessThan(1);
  }
}
