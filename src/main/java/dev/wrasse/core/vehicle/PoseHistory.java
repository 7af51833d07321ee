package dev.wrasse.core.vehicle;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.geometry.Pose;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * The last few seconds of poses, so that a late sensor reading is paired with the pose of its own
 * time.
 */
public final class PoseHistory {
  private static final double KEPT_S = 10;

  private final NavigableMap<Double, Pose> poses = new TreeMap<>();

  public void add(double timeS, Pose pose) {
    poses.put(timeS, pose);
    poses.headMap(timeS - KEPT_S).clear();
  }

  /** Interpolated; the newest pose for a later time, and empty for a time already forgotten. */
  public Optional<Pose> at(double timeS) {
    Map.Entry<Double, Pose> before = poses.floorEntry(timeS);
    Map.Entry<Double, Pose> after = poses.higherEntry(timeS);
    if (before == null || after == null) {
      return Optional.ofNullable(before).map(Map.Entry::getValue);
    }
    double share = (timeS - before.getKey()) / (after.getKey() - before.getKey());
    Pose from = before.getValue();
    Pose to = after.getValue();
    return Optional.of(
        new Pose(
            new Vector3D(1 - share, from.positionM(), share, to.positionM()),
            Angles.wrapRad(from.yawRad() + share * Angles.wrapRad(to.yawRad() - from.yawRad())),
            from.pitchRad() + share * (to.pitchRad() - from.pitchRad()),
            from.rollRad() + share * (to.rollRad() - from.rollRad())));
  }
}
