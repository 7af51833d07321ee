package dev.wrasse.core.mission;

import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.vehicle.Command;
import java.util.List;

/**
 * A mission's state machine, stepped about 20 times a second until its progress says it has ended.
 */
public interface Mission {
  List<Command> step(Inputs inputs);

  Progress progress();

  /** The best knowledge of where the vehicle truly is, given the autopilot's estimate. */
  Pose corrected(Pose estimate);
}
