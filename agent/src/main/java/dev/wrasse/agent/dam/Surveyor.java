package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.cracks.Detection;
import dev.wrasse.core.cracks.Grading;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.core.viewpoints.Sector;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.fusion.Descriptor;
import dev.wrasse.vision.fusion.Fusion;
import dev.wrasse.vision.fusion.SecondLook;
import dev.wrasse.vision.measure.CrackGauge;
import dev.wrasse.vision.measure.WallScale;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Fuses a mission's stills, measures the crack at its target, and says what further views would
 * add.
 */
record Surveyor(Path dataDir, CrackSegmenter segmenter, Grading grading) {
  /** A crack within this share of the picture from the target is the one that the pilot meant. */
  static final double NEAR_TARGET = 0.1;

  private static final int MIN_UNSEEN_PX = 10;
  private static final double CLOSE_PASS_HALF_ANGLE_DEG = 12;

  /** A still, with its pose moved into the latest mission's frame. */
  private record Shot(String picture, Lens lens, Pose camera) {}

  /** {@code chain} is the mission, then each that it follows. Its pictures go in {@code folder}. */
  Survey survey(List<MissionRecord> chain, String folder) throws IOException {
    MissionRecord mission = chain.get(0);
    MissionRecord.Brief brief = requireNonNull(mission.brief());
    List<Shot> shots = shotsOf(chain);
    List<Fusion.Source> sources = new ArrayList<>();
    List<Homography> fromFace = new ArrayList<>();
    for (Shot shot : shots) {
      Picture picture =
          Pictures.undistorted(MediaFiles.readPicture(dataDir.resolve(shot.picture)), shot.lens);
      fromFace.add(
          Homography.ofFace(
              mission.face(), 0, shot.lens.pinhole().at(picture.size()), shot.camera));
      sources.add(
          new Fusion.Source(
              picture, fromFace.get(0).inverse().then(fromFace.get(fromFace.size() - 1))));
    }
    Fusion fusion = Fusion.of(sources, segmenter, Descriptor.SIFT);
    Pinhole camera = shots.get(0).lens.pinhole().at(fusion.picture().size());
    WallScale scale =
        brief.metric()
            ? WallScale.of(mission.face(), camera, shots.get(0).camera, brief.facingMeasured())
            : WallScale.PIXELS;
    CrackGauge.Measured crack =
        new CrackGauge(fusion, scale, grading)
            .near(fromFace.get(0).apply(new Point2(0, 0)), NEAR_TARGET * camera.size().width())
            .orElse(null);
    Survey.Proposal proposal = crack == null ? null : closer(crack.measurement(), brief);
    if (crack != null
        && (proposal == null || proposal.arc() == null)
        && crack.unseenPx().size() >= MIN_UNSEEN_PX) {
      proposal =
          around(
              new SecondLook(
                  fusion,
                  crack.unseenPx(),
                  mission.face(),
                  camera,
                  shots.stream().map(Shot::camera).toList()),
              brief);
    }
    Double rangeM = scale.rangeM();
    return new Survey(
        Survey.FusedView.allOf(shots.stream().map(Shot::picture).toList(), fusion),
        Survey.save(fusion, dataDir.resolve(folder)).stream()
            .map(name -> folder + "/" + name)
            .toList(),
        fusion.share(Fusion.RECOVERED),
        fusion.share(Fusion.UNSEEN),
        rangeM == null ? null : Detection.smallestWidthMm(camera, rangeM),
        crack == null ? null : crack.measurement(),
        proposal);
  }

  /**
   * The clear stills. The most square-on of the first flight comes first: it frames the whole
   * crack, which a closer pass may not.
   */
  private static List<Shot> shotsOf(List<MissionRecord> chain) {
    Face face = chain.get(0).face();
    List<Shot> shots = new ArrayList<>();
    for (MissionRecord mission : chain) {
      Pose own = Pose.level(mission.face().originM(), mission.face().facingRad());
      shots.addAll(
          0,
          mission.views().stream()
              .sorted(
                  Comparator.comparing(
                          (MissionRecord.SavedView view) -> view.visibility() != Visibility.CLEAR)
                      .thenComparingDouble(view -> Math.abs(view.view().azimuthDeg() - 90)))
              .map(
                  view ->
                      new Shot(
                          view.picture(),
                          mission.lens(),
                          Pose.level(face.originM(), face.facingRad())
                              .carry(own.relative(view.view().camera()))))
              .toList());
    }
    return shots.subList(0, Math.min(shots.size(), Fusion.MAX_VIEWS));
  }

  private static Survey.@Nullable Proposal closer(
      Measurement measurement, MissionRecord.Brief brief) {
    Double rangeM = measurement.resolvingRangeM();
    if (rangeM == null) {
      return null;
    }
    double nearestM =
        brief.setup().limits().plannedClearanceM()
            / Math.cos(Math.toRadians(CLOSE_PASS_HALF_ANGLE_DEG));
    double radiusM =
        Math.ceil(100 * Math.max(nearestM, rangeM + brief.setup().mounting().cameraAheadM())) / 100;
    String reason =
        String.format(
            Locale.ROOT, "the crack is below resolution; the camera must be within %.2f m", rangeM);
    if (radiusM > 0.85 * brief.arc().radiusM()) {
      return new Survey.Proposal(reason + ", which the clearance does not allow", null);
    }
    return new Survey.Proposal(
        reason,
        new Arc(
            radiusM,
            3,
            new Sector(90 - CLOSE_PASS_HALF_ANGLE_DEG, 90 + CLOSE_PASS_HALF_ANGLE_DEG),
            brief.arc().blocked(),
            brief.arc().keepOuts()));
  }

  private static Survey.Proposal around(SecondLook look, MissionRecord.Brief brief) {
    return look.best(brief.arc(), brief.setup().limits(), brief.setup().mounting())
        .map(
            choice ->
                new Survey.Proposal(
                    String.format(
                        Locale.ROOT,
                        "part of the crack is unseen; three more views should show %.0f%% of it",
                        100 * choice.share()),
                    choice.arc()))
        .orElse(
            new Survey.Proposal(
                "part of the crack is unseen, and no viewpoint on the arc would show it", null));
  }
}
