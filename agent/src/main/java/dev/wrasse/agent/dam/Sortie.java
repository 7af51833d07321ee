package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Errands;
import dev.wrasse.core.Metronome;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.vision.TargetTracker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One mission's life outside its state machine: its log, its stills, its track and its tracker. */
final class Sortie {

  final long id;
  final MissionPlan plan;
  final TargetTracker tracker;
  private final MissionArchive archive;
  private final MissionArchive.Claim claim;
  private final MissionLog log;
  private final Errands disk;
  private final Map<Integer, Frame> stills = new ConcurrentHashMap<>();
  private final List<Point2> trackM = new ArrayList<>();
  private final Metronome trackSteps = new Metronome(1);
  private int viewsHandedOn;
  private boolean ended;

  Sortie(
      long id,
      MissionPlan plan,
      TargetTracker tracker,
      MissionArchive archive,
      MissionArchive.Claim claim,
      Errands disk)
      throws IOException {
    this.id = id;
    this.plan = plan;
    this.tracker = tracker;
    this.archive = archive;
    this.claim = claim;
    this.disk = disk;
    log = new MissionLog(archive.folderOf(id), plan);
  }

  /** Holds a still until the mission accepts its view, or asks for another. */
  void offerStill(int view, Frame still) {
    stills.put(view, still);
  }

  /** Called on the control thread after each cycle, so it only hands work on. */
  void record(FlightControl.Cycle cycle, Progress progress) {
    log.append(cycle);
    double nowS = cycle.inputs().nowS();
    if (trackSteps.due(nowS) && cycle.inputs().vehicle().hasPosition(nowS)) {
      trackM.add(
          Launcher.Preview.fromAbove(plan.face(), cycle.inputs().vehicle().pose(nowS).positionM()));
    }
    for (; viewsHandedOn < progress.views().size(); viewsHandedOn++) {
      View view = progress.views().get(viewsHandedOn);
      Frame still = requireNonNull(stills.remove(view.index()));
      later(() -> archive.addView(id, view, still));
    }
    if (!progress.running() && !ended) {
      ended = true;
      later(
          () -> {
            log.close();
            archive.end(id, progress, trackM, claim);
          });
    }
  }

  /** Keeps the log of a mission that the agent must leave unfinished. */
  void abandon() {
    if (!ended) {
      ended = true;
      later(log::close);
    }
  }

  private void later(Errands.Errand work) {
    disk.run("part of mission " + id + " could not be saved", work);
  }
}
