package dev.wrasse.agent.dam;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.analysis.CrackAnalyser;
import dev.wrasse.agent.store.Finding;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.vision.CrackRegion;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps missions in the store, each with a folder of stills, masks and its log. */
final class MissionArchive {
  private static final Logger LOG = LoggerFactory.getLogger(MissionArchive.class);

  /** A crack within this share of the picture from the target is the one that the pilot meant. */
  private static final double NEAR_TARGET = 0.1;

  private final Store store;
  private final Table<MissionRecord> missions;
  private final Path dataDir;
  private final CrackAnalyser analyser;

  MissionArchive(Store store, Path dataDir, OnnxModel model) {
    this.store = store;
    this.dataDir = dataDir;
    missions = new Table<>(store, "missions", MissionRecord.class);
    analyser = new CrackAnalyser(model);
  }

  Table<MissionRecord> missions() {
    return missions;
  }

  /** Closes any mission that was running when the agent last died. Its views are kept. */
  void recover() throws IOException {
    for (Table.Row<MissionRecord> row : missions.newest(100)) {
      if (row.body().outcome() == Progress.Outcome.RUNNING) {
        end(
            row.id(),
            new Progress(
                Progress.Outcome.INTERRUPTED,
                null,
                "the agent stopped during the mission",
                List.of()));
      }
    }
  }

  /** Named by id alone, so that a mission's name never reaches the file system. */
  Path folderOf(long id) {
    return dataDir.resolve("missions").resolve(String.format(Locale.ROOT, "%05d", id));
  }

  long begin(MissionRecord mission) throws IOException {
    long id = missions.add(mission);
    Json.save(folderOf(id).resolve("mission.json"), mission);
    return id;
  }

  void addView(long id, View view, Frame still) throws IOException {
    MissionRecord mission = missions.get(id).orElseThrow();
    String stem = "view-" + (view.index() + 1);
    Path picture = folderOf(id).resolve(stem + ".png");
    DurableFiles.write(picture, Pictures.png(still.picture()));
    Analysis.Cracks analysis = analyser.analyse(still);
    Mask classes = analysis.segmentation().classes();
    DurableFiles.write(picture.resolveSibling(stem + "-mask.png"), Pictures.png(classes));
    DurableFiles.write(
        picture.resolveSibling(stem + "-overlay.jpg"),
        Pictures.jpeg(Overlay.draw(Task.CRACK, still.picture(), classes)));
    Spot target =
        mission
            .lens()
            .project(view.camera().relative(Pose.level(mission.face().originM(), 0)).positionM());
    List<CrackRegion> atTarget =
        analysis.regions().stream().filter(region -> region.isNear(target, NEAR_TARGET)).toList();
    save(
        id,
        mission.with(
            new MissionRecord.SavedView(
                view, dataDir.relativize(picture).toString(), analysis.visibility(), atTarget)));
    LOG.atInfo()
        .addKeyValue("mission", id)
        .addKeyValue("view", view.index() + 1)
        .addKeyValue(
            "error_mm", view.errorM() == null ? "unknown" : Math.round(1000 * view.errorM()))
        .addKeyValue("cracks", atTarget.size())
        .log("view saved");
  }

  void end(long id, Progress progress) throws IOException {
    MissionRecord ended =
        store.atomically(
            connection -> {
              MissionRecord mission = missions.get(id).orElseThrow();
              Optional<Finding> finding = findingOf(id, mission);
              long usable =
                  mission.views().stream()
                      .filter(view -> view.visibility() == Visibility.CLEAR)
                      .count();
              boolean flawed =
                  progress.outcome() == Progress.Outcome.COMPLETED
                      && usable < mission.plannedViews();
              MissionRecord result =
                  mission.ended(
                      flawed ? Progress.Outcome.DEGRADED : progress.outcome(),
                      progress.reason(),
                      flawed ? "only " + usable + " stills are clear and saved" : progress.detail(),
                      finding.isPresent() ? store.findings().add(finding.get()) : null);
              missions.put(id, result);
              return result;
            });
    Json.save(folderOf(id).resolve("mission.json"), ended);
    LOG.atInfo()
        .addKeyValue("mission", id)
        .addKeyValue("outcome", ended.outcome())
        .addKeyValue("detail", ended.detail())
        .addKeyValue("finding", Objects.toString(ended.finding(), "none"))
        .log("mission ended");
  }

  private static Optional<Finding> findingOf(long id, MissionRecord mission) {
    List<MissionRecord.SavedView> seen =
        mission.views().stream().filter(view -> !view.cracks().isEmpty()).toList();
    if (seen.isEmpty()) {
      return Optional.empty();
    }
    Vector3D atM = mission.face().originM();
    double confidence =
        seen.stream()
            .mapToDouble(view -> view.cracks().get(0).confidence())
            .average()
            .orElseThrow();
    return Optional.of(
        new Finding(
            Instant.now().truncatedTo(ChronoUnit.SECONDS),
            seen.stream().map(MissionRecord.SavedView::picture).toList(),
            new Finding.CrackFound(id, atM.getX(), atM.getY(), atM.getZ(), seen.size(), confidence),
            null));
  }

  private void save(long id, MissionRecord mission) throws IOException {
    missions.put(id, mission);
    Json.save(folderOf(id).resolve("mission.json"), mission);
  }
}
