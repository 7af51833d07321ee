package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Errands;
import dev.wrasse.agent.Job;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.analysis.CrackAnalyser;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.cracks.Grading;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.vision.CrackRegion;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps missions in the store, each with a folder of stills, masks, its log and its survey. */
final class MissionArchive {
  private static final Logger LOG = LoggerFactory.getLogger(MissionArchive.class);

  private final Store store;
  private final Table<MissionRecord> missions;
  private final Path dataDir;
  private final CrackAnalyser analyser;
  private final Surveyor surveyor;
  private final Errands surveys;

  /** Makes a finding of the crack at a mission's target. */
  interface Claim {
    long finding() throws IOException;
  }

  MissionArchive(Job.Parts parts, Grading grading) {
    store = parts.store();
    dataDir = parts.file().dataDir();
    missions = MissionRecord.table(store);
    analyser = new CrackAnalyser(parts.model());
    surveyor = new Surveyor(dataDir, new CrackSegmenter(parts.model()), grading);
    surveys = parts.closer().add(new Errands("survey"));
  }

  Table<MissionRecord> missions() {
    return missions;
  }

  /**
   * Closes any mission that was running when the agent last died. Its views are kept and surveyed.
   */
  void recover() throws IOException {
    for (Table.Row<MissionRecord> row : missions.newest(10)) {
      if (row.body().outcome() == Progress.Outcome.RUNNING) {
        change(
            row.id(),
            Map.of(
                "outcome",
                Progress.Outcome.INTERRUPTED,
                "detail",
                "the agent stopped during the mission"));
      }
      surveyLater(row.id());
    }
  }

  /** Named by id alone, so that a mission's name never reaches the file system. */
  private static String folderName(long id) {
    return String.format(Locale.ROOT, "missions/%05d", id);
  }

  Path folderOf(long id) {
    return dataDir.resolve(folderName(id));
  }

  long begin(MissionRecord mission) throws IOException {
    long id = missions.add(mission);
    Json.save(folderOf(id).resolve("mission.json"), mission);
    return id;
  }

  void addView(long id, View view, Frame still) throws IOException {
    MissionRecord mission = missions.require(id).body();
    String stem = folderName(id) + "/view-" + (view.index() + 1);
    DurableFiles.write(dataDir.resolve(stem + ".png"), Pictures.png(still.picture()));
    Analysis.Cracks analysis = analyser.still(still);
    Mask classes = analysis.segmentation().classes();
    DurableFiles.write(dataDir.resolve(stem + "-mask.png"), Pictures.png(classes));
    DurableFiles.write(
        dataDir.resolve(stem + "-overlay.jpg"),
        Pictures.jpeg(Overlay.draw(Task.CRACK, still.picture(), classes)));
    Spot target =
        mission
            .lens()
            .project(view.camera().relative(Pose.level(mission.face().originM(), 0)).positionM());
    List<CrackRegion> atTarget =
        analysis.regions().stream()
            .filter(region -> region.isNear(target, Surveyor.NEAR_TARGET))
            .toList();
    MissionRecord.SavedView saved =
        new MissionRecord.SavedView(view, stem + ".png", analysis.visibility(), atTarget);
    change(id, Map.of("views", Stream.concat(mission.views().stream(), Stream.of(saved)).toList()));
    LOG.atInfo()
        .addKeyValue("mission", id)
        .addKeyValue("view", view.index() + 1)
        .addKeyValue(
            "error_mm", view.errorM() == null ? "unknown" : Math.round(1000 * view.errorM()))
        .addKeyValue("cracks", atTarget.size())
        .log("view saved");
  }

  void end(long id, Progress progress, List<Point2> trackM, Claim claim) throws IOException {
    MissionRecord mission = missions.require(id).body();
    long usable =
        mission.views().stream().filter(view -> view.visibility() == Visibility.CLEAR).count();
    boolean flawed =
        progress.outcome() == Progress.Outcome.COMPLETED && usable < mission.plannedViews();
    boolean sawCrack = mission.views().stream().anyMatch(view -> !view.cracks().isEmpty());
    MissionRecord ended =
        change(
            id,
            Json.MAPPER
                .createObjectNode()
                .putPOJO("outcome", flawed ? Progress.Outcome.DEGRADED : progress.outcome())
                .putPOJO("reason", progress.reason())
                .put(
                    "detail",
                    flawed ? "only " + usable + " stills are clear and saved" : progress.detail())
                .putPOJO("track_m", trackM)
                .putPOJO(
                    "finding",
                    mission.finding() == null && sawCrack
                        ? Long.valueOf(claim.finding())
                        : mission.finding()));
    LOG.atInfo()
        .addKeyValue("mission", id)
        .addKeyValue("outcome", ended.outcome())
        .addKeyValue("detail", ended.detail())
        .addKeyValue("finding", Objects.toString(ended.finding(), "none"))
        .log("mission ended");
    surveyLater(id);
  }

  private void surveyLater(long id) throws IOException {
    if (missions.require(id).body().awaitsSurvey()) {
      surveys.run("mission " + id + " could not be surveyed", () -> survey(id));
    }
  }

  private void survey(long id) throws IOException {
    List<MissionRecord> chain = new ArrayList<>();
    for (Long next = id;
        next != null;
        next = requireNonNull(chain.get(chain.size() - 1).brief()).follows()) {
      chain.add(missions.require(next).body());
    }
    Survey survey = surveyor.survey(chain, folderName(id));
    Long finding = chain.get(0).finding();
    if (finding != null && survey.measurement() != null) {
      store
          .findings()
          .patch(
              finding,
              Map.of(
                  "pictures",
                  survey.pictures().subList(0, 2),
                  "crack",
                  Map.of("mission", id, "measurement", survey.measurement())));
    }
    change(id, Map.of("survey", survey));
    LOG.atInfo()
        .addKeyValue("mission", id)
        .addKeyValue(
            "views", survey.views().stream().filter(view -> view.rejection() == null).count())
        .log("mission surveyed");
  }

  private MissionRecord change(long id, Object changes) throws IOException {
    MissionRecord mission = missions.patch(id, changes).body();
    Json.save(folderOf(id).resolve("mission.json"), mission);
    return mission;
  }
}
