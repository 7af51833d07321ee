package dev.wrasse.agent;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.api.Routes;
import dev.wrasse.agent.recording.Recorder;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.store.Store;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;
import java.util.Optional;

/** What an agent is there to do. */
public interface Job {
  /** The job's part of {@code /api/status}. */
  Object status() throws IOException;

  Optional<? extends Analysis> latest();

  /** When the slowest of its loops last came round, on the monotonic clock. */
  double turnedS();

  /** Writes out whatever it holds only in memory, as before a report. */
  default void save() throws IOException {}

  void addRoutes(Routes routes);

  /** What every job is given. It puts whatever it starts in {@code closer}. */
  record Parts(
      SiteFile file,
      Store store,
      OnnxModel model,
      LiveCamera camera,
      Recorder recorder,
      Closer closer) {}
}
