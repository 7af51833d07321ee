package dev.wrasse.agent.analysis;

import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Supplier;

/** The mean time that each stage of a pipeline takes. */
public final class StageTimes {
  private final Map<String, LongSummaryStatistics> nanosByStage = new LinkedHashMap<>();

  public <T> T time(String stage, Supplier<T> work) {
    long startNanos = System.nanoTime();
    T result = work.get();
    add(stage, System.nanoTime() - startNanos);
    return result;
  }

  public synchronized void add(String stage, long nanos) {
    nanosByStage.computeIfAbsent(stage, unused -> new LongSummaryStatistics()).accept(nanos);
  }

  public synchronized void reset() {
    nanosByStage.values().clear();
  }

  /** Keyed by the stage's name and {@code _ms}. */
  public synchronized Map<String, Double> means() {
    Map<String, Double> means = new LinkedHashMap<>();
    nanosByStage.forEach(
        (stage, nanos) -> means.put(stage + "_ms", Math.round(nanos.getAverage() / 1e4) / 100.0));
    return means;
  }
}
