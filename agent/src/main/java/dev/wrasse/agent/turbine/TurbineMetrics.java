package dev.wrasse.agent.turbine;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.fouling.Flag;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.core.stator.Spin;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The status as Prometheus gauges. What is not known is NaN. */
final class TurbineMetrics {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final AtomicReference<TurbineStatus> scraped = new AtomicReference<>();

  TurbineMetrics(int blades) {
    gauge(
        "flag_raised",
        "1 if the maintenance flag is raised",
        now -> now.flag() == Flag.State.UNKNOWN ? null : bit(now.flag() == Flag.State.RAISED));
    gauge(
        "unknown_alarm",
        "1 if the cover has been unknown for too long",
        now -> bit(now.unknownAlarm()));
    gauge("data_age_seconds", "Since the last assessment", TurbineStatus::dataAgeS);
    gauge("worst_cover_percent", "The worst blade's cover", TurbineStatus::coveragePercent);
    gauge(
        "rotor_rpm",
        "From the stator",
        now ->
            now.stator().state() == Spin.State.STANDSTILL
                ? Double.valueOf(0)
                : Optional.ofNullable(now.stator().speed()).map(RotorSpeed::rpm).orElse(null));
    gauge(
        "imbalance_percent",
        "The once-per-turn swing in speed",
        now -> now.imbalance() == null ? null : now.imbalance().depthPercent());
    gauge("trend_points_per_day", "Of the rotor's cover", now -> now.trendPointsPerDay().rotor());
    for (TurbineStatus.Status status : TurbineStatus.Status.values()) {
      gauge(
          "status",
          "1 for the current status",
          now -> bit(now.status() == status),
          "status",
          status.name());
    }
    IntStream.range(0, blades)
        .forEach(
            blade ->
                gauge(
                    "blade_cover_percent",
                    "Each blade's cover",
                    now -> now.assessment() == null ? null : now.assessment().percentOf(blade),
                    "blade",
                    String.valueOf(blade + 1)));
  }

  private interface Measure {
    @Nullable Double of(TurbineStatus status);
  }

  private static Double bit(boolean set) {
    return set ? 1.0 : 0.0;
  }

  private void gauge(String name, String help, Measure measure, String... tags) {
    Gauge.builder(
            "wrasse_" + name,
            () -> Objects.requireNonNullElse(measure.of(requireNonNull(scraped.get())), Double.NaN))
        .description(help)
        .tags(tags)
        .register(registry);
  }

  synchronized String scrape(TurbineStatus status) {
    scraped.set(status);
    return registry.scrape();
  }
}
