package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.core.viewpoints.Leg;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Everything that is fixed when a mission starts.
 *
 * @param face the face, with the target as its origin
 * @param assumptions what was taken on trust in placing the target, in words for the pilot
 */
public record MissionPlan(
    Mode mode,
    Face face,
    boolean facingMeasured,
    boolean rangeMeasured,
    Arc arc,
    List<Leg> legs,
    VehicleSetup setup,
    List<String> assumptions) {
  /** Who flies. */
  public enum Mode {
    /** The agent, through the autopilot's GUIDED mode. */
    GUIDED,
    /** The pilot, on the agent's cues. */
    ASSISTED
  }

  public Mission begin() {
    return mode == Mode.GUIDED ? new GuidedMission(this) : new AssistedMission(this);
  }

  /** The heading that faces the target from a point. */
  double yawToTargetRad(Vector3D fromM) {
    return face.originM().subtract(fromM).getAlpha();
  }

  /** The tilt that centres the target from every viewpoint. */
  double idealTiltRad() {
    Vector3D viewpointM = legs.get(0).viewpointM();
    Vector3D cameraM =
        setup.mounting().camera(Pose.level(viewpointM, yawToTargetRad(viewpointM)), 0).positionM();
    return -face.originM().subtract(cameraM).getDelta();
  }

  /** The nearest to that within the mount's travel. */
  double tiltRad() {
    double travelRad = Math.toRadians(setup.limits().maxTiltDeg());
    return Math.max(-travelRad, Math.min(travelRad, idealTiltRad()));
  }
}
