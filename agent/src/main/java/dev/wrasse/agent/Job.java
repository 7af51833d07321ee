package dev.wrasse.agent;

import dev.wrasse.agent.api.Routes;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.store.Store;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.vision.OnnxModel;
import java.io.IOException;

/** What an agent is there to do. */
public interface Job {
  /** The job's part of {@code /api/status}. */
  Object status() throws IOException;

  void addRoutes(Routes routes);

  /** What every job is given. It puts whatever it starts in {@code closer}. */
  record Parts(SiteFile file, Store store, OnnxModel model, LiveCamera camera, Closer closer) {}
}
