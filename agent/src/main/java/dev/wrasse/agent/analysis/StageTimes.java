package dev.wrasse.agent.analysis;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The mean processor time of each stage of a pipeline, on the thread that runs it. Waiting for a
 * core is not counted.
 */
public final class StageTimes {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final Map<String, LongSummaryStatistics> nanosByStage = new LinkedHashMap<>();

  /** Times one thread's stages in turn. */
  public final class Watch {
    private long lastNanos = THREADS.getCurrentThreadCpuTime();

    public void lap(String stage) {
      long nowNanos = THREADS.getCurrentThreadCpuTime();
      add(stage, nowNanos - lastNanos);
      lastNanos = nowNanos;
    }
  }

  public Watch watch() {
    return new Watch();
  }

  public <T> T time(String stage, Supplier<T> work) {
    Watch watch = watch();
    T result = work.get();
    watch.lap(stage);
    return result;
  }

  private synchronized void add(String stage, long nanos) {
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
