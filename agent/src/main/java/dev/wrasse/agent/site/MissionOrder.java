package dev.wrasse.agent.site;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Binding;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.MissionRequest;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.core.viewpoints.KeepOut;
import dev.wrasse.core.viewpoints.Sector;
import java.util.List;
import java.util.Objects;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * A mission as users spell it: the {@code [dam.mission]} table, and the body of a start request.
 *
 * @param target the crack's place in the picture; the middle if null
 * @param targetM in place of {@code target}, the point that a preview gave; it stays on the wall as
 *     the vehicle drifts
 */
public record MissionOrder(
    MissionPlan.Mode mode,
    double radiusM,
    int views,
    double fromDeg,
    double toDeg,
    double slopeDeg,
    List<Sector> blocked,
    List<KeepOut> keepOuts,
    @Nullable Spot target,
    @Nullable Vector3D targetM,
    @Nullable Double rangeM,
    @Nullable String name) {
  private static final int MAX_NAME_CHARS = 200;

  public MissionOrder {
    BadInputException.requireInRange(
        "the name's length", name == null ? 0 : name.length(), 0, MAX_NAME_CHARS);
  }

  /** This order with some keys replaced. */
  public MissionOrder with(JsonNode changes) {
    return Binding.bind(Json.MAPPER.valueToTree(this), changes, MissionOrder.class);
  }

  public MissionRequest toRequest() {
    return toRequest(Objects.requireNonNullElse(target, Spot.CENTRE));
  }

  public MissionRequest toRequest(Spot spot) {
    return new MissionRequest(
        mode,
        spot,
        new Arc(radiusM, views, new Sector(fromDeg, toDeg), blocked, keepOuts),
        slopeDeg,
        rangeM);
  }
}
