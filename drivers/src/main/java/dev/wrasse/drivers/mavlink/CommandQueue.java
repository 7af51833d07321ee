package dev.wrasse.drivers.mavlink;

import io.dronefleet.mavlink.common.CommandAck;
import io.dronefleet.mavlink.common.CommandLong;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends commands until they are acknowledged. An acknowledgement names only the command's id, so
 * commands with one id go one at a time, in order.
 */
final class CommandQueue {
  private static final Logger LOG = LoggerFactory.getLogger(CommandQueue.class);
  private static final double RETRY_S = 0.25;
  private static final int MAX_TRIES = 12;

  private final Consumer<Object> out;
  private final Map<Integer, Deque<Pending>> waitingById = new TreeMap<>();

  private static final class Pending {
    final CommandLong.Builder command;
    final CommandLong asQueued;
    int tries;
    double sentS = Double.NEGATIVE_INFINITY;

    Pending(CommandLong.Builder command) {
      this.command = command;
      asQueued = command.build();
    }
  }

  CommandQueue(Consumer<Object> out) {
    this.out = out;
  }

  /** Queues a command, unless the same one is already waiting. */
  void addOnce(CommandLong.Builder command) {
    CommandLong built = command.build();
    if (queueFor(built.command().value()).stream()
        .noneMatch(pending -> pending.asQueued.equals(built))) {
      add(command);
    }
  }

  void add(CommandLong.Builder command) {
    Pending pending = new Pending(command);
    queueFor(pending.asQueued.command().value()).add(pending);
  }

  private Deque<Pending> queueFor(int id) {
    return waitingById.computeIfAbsent(id, unused -> new ArrayDeque<>());
  }

  void acknowledge(CommandAck ack, double nowS) {
    Deque<Pending> queue = waitingById.get(ack.command().value());
    if (queue != null && !queue.isEmpty() && queue.getFirst().tries > 0) {
      boolean repeated = queue.removeFirst().tries > 1;
      // A repeat may be acknowledged too, and that must not be taken as the next command's answer.
      if (repeated && !queue.isEmpty()) {
        queue.getFirst().sentS = nowS;
      }
    }
  }

  void sendDue(double nowS) {
    for (Deque<Pending> queue : waitingById.values()) {
      Pending first = queue.peekFirst();
      if (first == null || nowS - first.sentS < RETRY_S) {
        continue;
      }
      if (first.tries == MAX_TRIES) {
        LOG.atWarn()
            .addKeyValue("command", first.asQueued.command().value())
            .log("the autopilot never acknowledged a command");
        queue.removeFirst();
      } else {
        out.accept(first.command.confirmation(first.tries++).build());
        first.sentS = nowS;
      }
    }
  }
}
