package dev.wrasse.agent.analysis;

import dev.wrasse.core.fouling.FrameCover;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.vision.CrackRegion;
import java.util.List;

/** What was made of one frame. */
public sealed interface Analysis {
  Frame frame();

  Segmentation segmentation();

  /** A frame of a wall. With poor visibility, no regions does not mean no cracks. */
  record Cracks(
      Frame frame, Segmentation segmentation, Visibility visibility, List<CrackRegion> regions)
      implements Analysis {
    public List<CrackRegion> findings() {
      return regions.stream().filter(CrackRegion::isSure).toList();
    }
  }

  /** A frame of a rotor. */
  record Blades(Frame frame, Segmentation segmentation, FrameCover cover) implements Analysis {}
}
