package dev.wrasse.core.mission;

import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.vehicle.Telemetry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a mission may know in one control cycle.
 *
 * @param observations those that arrived since the last cycle
 * @param stop a request from outside to end the mission
 */
public record Inputs(
    double nowS,
    Telemetry vehicle,
    double dvlAgeS,
    CameraHealth camera,
    List<Observation> observations,
    @Nullable Reason stop) {
  <T extends Observation> List<T> observed(Class<T> kind) {
    return observations.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
