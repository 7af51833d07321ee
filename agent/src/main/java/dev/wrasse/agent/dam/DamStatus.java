package dev.wrasse.agent.dam;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.cracks.Detection;
import dev.wrasse.core.cracks.Vantage;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.Inputs;
import dev.wrasse.core.mission.MissionPlan;
import dev.wrasse.core.mission.Progress;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.core.vehicle.FlightMode;
import dev.wrasse.core.vehicle.Telemetry;
import dev.wrasse.vision.CrackRegion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The dam job's part of the status. What is not known is null.
 *
 * @param preflight what stands in the way of the site's default mission
 */
record DamStatus(
    @Nullable VehicleStatus vehicle,
    List<String> preflight,
    Map<String, Boolean> sensors,
    CracksStatus cracks,
    @Nullable DiveStatus dive,
    @Nullable MissionStatus mission) {
  static final double STALE_S = 2;

  record DiveStatus(
      long id,
      String name,
      String station,
      @Nullable Double waterLevelM,
      @Nullable Double areaSeenM2) {
    static DiveStatus of(Table.Row<DiveRecord> row) {
      DiveRecord dive = row.body();
      return new DiveStatus(
          row.id(), dive.name(), dive.station(), dive.waterLevelM(), dive.totalAreaM2());
    }
  }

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

  /**
   * The cracks in the latest frame. A stale, frozen, dark or murky one is UNKNOWN, never clean. Nor
   * does an empty list rule out cracks finer than {@code smallestWidthMm}.
   */
  record CracksStatus(
      String status,
      @Nullable String reason,
      List<CrackRegion> regions,
      @Nullable Double rangeM,
      @Nullable Double smallestWidthMm) {
    private static final int MAX_REGIONS = 8;

    static CracksStatus of(
        Analysis.@Nullable Cracks latest,
        Optional<Vantage> vantage,
        CameraHealth camera,
        double nowS) {
      if (camera != CameraHealth.LIVE
          || latest == null
          || nowS - latest.frame().timeS() > STALE_S) {
        return new CracksStatus(
            "UNKNOWN",
            camera == CameraHealth.LIVE ? "STALE" : camera.name(),
            List.of(),
            null,
            null);
      }
      boolean clear = latest.visibility() == Visibility.CLEAR;
      Double rangeM = vantage.flatMap(Vantage::rangeM).orElse(null);
      return new CracksStatus(
          clear ? "OK" : "UNKNOWN",
          clear ? null : latest.visibility().name(),
          latest.findings().stream().limit(MAX_REGIONS).toList(),
          rangeM,
          !clear || rangeM == null || rangeM > Detection.MAX_RANGE_M
              ? null
              : Detection.smallestWidthMm(
                  vantage.orElseThrow().lens().pinhole().at(latest.frame().picture().size()),
                  rangeM));
    }
  }

  record MissionStatus(
      long id,
      MissionPlan.Mode mode,
      @Nullable Point2 vehicle,
      Progress.Outcome outcome,
      @Nullable Reason reason,
      String detail,
      int views,
      int plannedViews) {
    static MissionStatus of(Sortie sortie, FlightControl control) {
      Progress progress = control.progress().orElseThrow();
      Inputs now = control.latest();
      return new MissionStatus(
          sortie.id,
          sortie.plan.mode(),
          now.vehicle().hasPosition(now.nowS())
              ? Launcher.Preview.fromAbove(
                  sortie.plan.face(), now.vehicle().pose(now.nowS()).positionM())
              : null,
          progress.outcome(),
          progress.reason(),
          progress.detail(),
          progress.views().size(),
          sortie.plan.legs().size());
    }
  }
}
