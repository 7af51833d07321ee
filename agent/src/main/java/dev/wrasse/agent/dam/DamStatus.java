package dev.wrasse.agent.dam;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.Inputs;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Telemetry;
import dev.wrasse.vision.CrackRegion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dam job's part of the status. What is not known is null.
 *
 * @param preflight what stands in the way of the site's default mission
 */
record DamStatus(
    @Nullable VehicleStatus vehicle,
    List<String> preflight,
    CracksStatus cracks,
    @Nullable MissionStatus mission) {
  private static final double STALE_S = 2;

  record VehicleStatus(
      FlightMode mode,
      boolean armed,
      double depthM,
      double headingDeg,
      @Nullable Double batteryV,
      boolean hasPosition,
      boolean seesWallAngle) {
    static @Nullable VehicleStatus of(FlightControl control) {
      Inputs now = control.latest();
      Telemetry vehicle = now.vehicle();
      if (vehicle.heading().ageS(now.nowS()) > STALE_S || !vehicle.status().everArrived()) {
        return null;
      }
      return new VehicleStatus(
          vehicle.status().value().mode(),
          vehicle.status().value().armed(),
          vehicle.depthM().value(),
          (Math.toDegrees(vehicle.heading().value().yawRad()) + 360) % 360,
          vehicle.batteryV().everArrived() ? vehicle.batteryV().value() : null,
          vehicle.positionValid().value(),
          control.seesWallAngle());
    }
  }

  /** The cracks in the latest frame. A stale, frozen, dark or murky one is UNKNOWN, never clean. */
  record CracksStatus(String status, @Nullable String reason, List<CrackRegion> regions) {
    static CracksStatus of(Analysis.@Nullable Cracks latest, CameraHealth camera, double nowS) {
      if (camera != CameraHealth.LIVE
          || latest == null
          || nowS - latest.frame().timeS() > STALE_S) {
        return new CracksStatus(
            "UNKNOWN", camera == CameraHealth.LIVE ? "STALE" : camera.name(), List.of());
      }
      boolean clear = latest.visibility() == Visibility.CLEAR;
      return new CracksStatus(
          clear ? "OK" : "UNKNOWN", clear ? null : latest.visibility().name(), latest.findings());
    }
  }

  record MissionStatus(
      long id,
      Progress.Outcome outcome,
      @Nullable Reason reason,
      String detail,
      int views,
      int plannedViews) {
    static MissionStatus of(Sortie sortie, Progress progress) {
      return new MissionStatus(
          sortie.id,
          progress.outcome(),
          progress.reason(),
          progress.detail(),
          progress.views().size(),
          sortie.plan.legs().size());
    }
  }
}
