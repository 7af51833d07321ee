package dev.wrasse.vision.fusion;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.vehicle.Mounting;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.core.viewpoints.ArcPlanner;
import dev.wrasse.core.viewpoints.Leg;
import dev.wrasse.core.viewpoints.Limits;
import dev.wrasse.core.viewpoints.Sector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Predicts what other viewpoints would see of the points that no view has seen. The plants are
 * taken to lie on one plane in front of the face, whose distance their parallax gives.
 */
public final class SecondLook {
  private static final double STAND_OFF_STEP_M = 0.01;
  private static final double MAX_STAND_OFF_M = 0.8;
  private static final int GRID_PX = 6;
  private static final double AZIMUTH_STEP_DEG = 5;
  private static final int VIEWS = 3;
  private static final double MIN_GAIN = 0.1;

  private final Face face;
  private final Pinhole camera;
  private final Pose firstPose;
  private final Mask hidden;
  private final List<Point2> unseenM;
  private final double standOffM;

  /** An arc, and the share of the unseen points that it should show. */
  public record Choice(Arc arc, double share) {}

  /** {@code poses} has one for each of the fusion's views; {@code camera} took the first. */
  public SecondLook(
      Fusion fusion, List<Point2> unseenPx, Face face, Pinhole camera, List<Pose> poses) {
    this.face = face;
    this.camera = camera;
    firstPose = poses.get(0);
    hidden = fusion.views().get(0).hidden();
    unseenM =
        unseenPx.stream()
            .map(Homography.ofFace(face, 0, camera, firstPose).inverse()::apply)
            .toList();
    List<Point2> plantPx = new ArrayList<>();
    for (int y = 0; y < hidden.size().height(); y += GRID_PX) {
      for (int x = 0; x < hidden.size().width(); x += GRID_PX) {
        Point2 point = new Point2(x, y);
        // Only the plants that hide the crack matter.
        if (hidden.at(x, y) != 0
            && unseenPx.stream()
                .anyMatch(unseen -> unseen.distance(point) < hidden.size().width() / 6.0)) {
          plantPx.add(point);
        }
      }
    }
    standOffM =
        DoubleStream.iterate(
                STAND_OFF_STEP_M,
                metres ->
                    metres
                        < Math.min(MAX_STAND_OFF_M, 0.7 * face.clearanceM(firstPose.positionM())),
                metres -> metres + STAND_OFF_STEP_M)
            .mapToObj(metres -> new Point2(metres, agreement(fusion, poses, plantPx, metres)))
            .max(Comparator.comparingDouble(Point2::y))
            .map(Point2::x)
            .orElse(STAND_OFF_STEP_M);
  }

  /**
   * How many of the first view's plant points the other views also find hidden, were they this far
   * out.
   */
  private long agreement(Fusion fusion, List<Pose> poses, List<Point2> plantPx, double metres) {
    long count = 0;
    for (int index = 1; index < poses.size(); index++) {
      Homography fromFirst = fusion.registrations().get(index).fromFirst();
      if (fromFirst != null) {
        Homography toView = behind(poses.get(index).positionM(), metres).then(fromFirst);
        Mask theirs = fusion.views().get(index).hidden();
        count +=
            plantPx.stream().filter(point -> theirs.nearest(toView.apply(point), 0) != 0).count();
      }
    }
    return count;
  }

  /** From a plant's pixel in the first view to the pixel of the wall that it hides from an eye. */
  private Homography behind(Vector3D eyeM, double metres) {
    Vector3D offset = eyeM.subtract(face.originM());
    double gain = face.clearanceM(eyeM) / (face.clearanceM(eyeM) - metres);
    Homography shadow =
        new Homography(
            gain,
            0,
            (1 - gain) * offset.dotProduct(face.along()),
            0,
            gain,
            (1 - gain) * offset.dotProduct(face.downSlope()),
            0,
            0,
            1);
    return Homography.ofFace(face, metres, camera, firstPose)
        .inverse()
        .then(shadow)
        .then(Homography.ofFace(face, 0, camera, firstPose));
  }

  private BitSet seenFrom(Vector3D eyeM) {
    Homography toPlant =
        Homography.ofFace(face, 0, camera, firstPose).then(behind(eyeM, standOffM).inverse());
    BitSet seen = new BitSet();
    for (int i = 0; i < unseenM.size(); i++) {
      seen.set(i, hidden.nearest(toPlant.apply(unseenM.get(i)), 0) == 0);
    }
    return seen;
  }

  /**
   * The three views that would show most, at the radius and within the limits of an arc already
   * flown.
   */
  public Optional<Choice> best(Arc flown, Limits limits, Mounting mounting) {
    List<Leg> ends =
        new ArcPlanner(
                face,
                new Arc(
                    flown.radiusM(), VIEWS, new Sector(0, 180), flown.blocked(), flown.keepOuts()),
                limits)
            .plan();
    double fromDeg = ends.get(0).azimuthDeg();
    int steps = (int) ((ends.get(VIEWS - 1).azimuthDeg() - fromDeg) / AZIMUTH_STEP_DEG);
    Vector3D level = face.toLevel(ends.get(0).viewpointM());
    double ringM = Math.hypot(level.getX(), level.getY()) - mounting.cameraAheadM();
    DoubleFunction<BitSet> seenAt =
        azimuthDeg ->
            seenFrom(
                face.toWorld(
                    new Vector3D(Math.toRadians(azimuthDeg), 0)
                        .scalarMultiply(ringM)
                        .add(level.getZ(), Vector3D.PLUS_K)));
    List<Choice> choices = new ArrayList<>();
    for (int first = 0; first <= steps; first++) {
      for (int last = first + VIEWS - 1; last <= steps; last++) {
        Sector span =
            new Sector(fromDeg + first * AZIMUTH_STEP_DEG, fromDeg + last * AZIMUTH_STEP_DEG);
        choices.add(
            new Choice(
                new Arc(flown.radiusM(), VIEWS, span, flown.blocked(), flown.keepOuts()),
                shareSeen(
                    DoubleStream.of(
                        span.fromDeg(), (span.fromDeg() + span.toDeg()) / 2, span.toDeg()),
                    seenAt)));
      }
    }
    // Blocked sectors move viewpoints, so the best few are judged again as they would be flown.
    return choices.stream()
        .sorted(
            Comparator.comparingDouble(Choice::share)
                .thenComparingDouble(
                    choice -> choice.arc.span().toDeg() - choice.arc.span().fromDeg())
                .reversed())
        .limit(10)
        .flatMap(
            choice ->
                planned(choice.arc, limits)
                    .map(
                        legs ->
                            new Choice(
                                choice.arc,
                                shareSeen(legs.stream().mapToDouble(Leg::azimuthDeg), seenAt)))
                    .stream())
        .filter(choice -> choice.share >= MIN_GAIN)
        .max(Comparator.comparingDouble(Choice::share));
  }

  private double shareSeen(DoubleStream azimuthsDeg, DoubleFunction<BitSet> seenAt) {
    return (double)
            azimuthsDeg.mapToObj(seenAt).collect(BitSet::new, BitSet::or, BitSet::or).cardinality()
        / unseenM.size();
  }

  private Optional<List<Leg>> planned(Arc arc, Limits limits) {
    try {
      return Optional.of(new ArcPlanner(face, arc, limits).plan());
    } catch (BadInputException noRoom) {
      return Optional.empty();
    }
  }
}
