package dev.wrasse.agent.analysis;

import dev.wrasse.core.picture.Frame;
import dev.wrasse.drivers.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Analyses frames on several threads, each taking the next when it is free, and gives results in
 * order.
 */
public final class Pipeline<A extends Analysis> implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMillis(200);

  private final Analyser<A> analyser;
  private final Frames frames;
  private final BlockingQueue<Future<A>> inOrder = new LinkedBlockingQueue<>();
  private final Semaphore room;
  private final List<Worker> workers = new ArrayList<>();
  private volatile @Nullable A latest;

  /** Where frames come from. */
  public interface Frames {
    Optional<Frame> take(Duration patience) throws InterruptedException;
  }

  private Pipeline(Analyser<A> analyser, Frames frames, int threads) {
    this.analyser = analyser;
    this.frames = frames;
    room = new Semaphore(threads + 1);
  }

  public static <A extends Analysis> Pipeline<A> start(
      Analyser<A> analyser, Frames frames, int threads) {
    Pipeline<A> pipeline = new Pipeline<>(analyser, frames, threads);
    for (int thread = 0; thread < threads; thread++) {
      pipeline.workers.add(
          Worker.start("analysis", worker -> pipeline.claim().ifPresent(FutureTask::run)));
    }
    return pipeline;
  }

  // Room is found before a frame is taken, so that no frame grows old in here.
  private synchronized Optional<FutureTask<A>> claim() throws InterruptedException {
    if (!room.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
      return Optional.empty();
    }
    Optional<FutureTask<A>> task = Optional.empty();
    try {
      task =
          frames.take(PATIENCE).flatMap(analyser::accept).map(work -> new FutureTask<>(work::get));
      return task;
    } finally {
      task.ifPresentOrElse(inOrder::add, room::release);
    }
  }

  /** For one consumer. Empty if no frame has come for a moment. */
  public Optional<A> next() throws InterruptedException {
    Future<A> oldest = inOrder.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    if (oldest == null) {
      return Optional.empty();
    }
    try {
      A result = oldest.get();
      latest = result;
      return Optional.of(result);
    } catch (ExecutionException e) {
      throw new IllegalStateException("a frame could not be analysed", e);
    } finally {
      room.release();
    }
  }

  /** What {@link #next} last gave. */
  public Optional<A> latest() {
    return Optional.ofNullable(latest);
  }

  @Override
  public void close() {
    workers.forEach(Worker::close);
  }
}
