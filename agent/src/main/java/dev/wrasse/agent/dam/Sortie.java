package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.View;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.drivers.Worker;
import dev.wrasse.vision.TargetTracker;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One mission's life outside its state machine: its log, its stills and its tracker. */
final class Sortie {
  private static final Logger LOG = LoggerFactory.getLogger(Sortie.class);

  final long id;
  final MissionPlan plan;
  final TargetTracker tracker;

  private final MissionArchive archive;
  private final MissionLog log;
  private final Executor disk;
  private final Map<Integer, Frame> stills = new ConcurrentHashMap<>();
  private int viewsHandedOn;
  private boolean ended;

  private interface DiskWork {
    void run() throws IOException;
  }

  /** {@code disk} runs one task at a time, in order. */
  Sortie(long id, MissionPlan plan, TargetTracker tracker, MissionArchive archive, Executor disk)
      throws IOException {
    this.id = id;
    this.plan = plan;
    this.tracker = tracker;
    this.archive = archive;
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
            archive.end(id, progress);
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

  private void later(DiskWork work) {
    disk.execute(
        () -> {
          try {
            work.run();
          } catch (IOException | RuntimeException e) {
            LOG.atError()
                .addKeyValue("mission", id)
                .addKeyValue("cause", Worker.describe(e))
                .log("part of the mission could not be saved");
          }
        });
  }
}
