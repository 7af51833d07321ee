package dev.wrasse.sim.rov;

import dev.wrasse.scenes.Dice;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** One direction of a link that loses some messages and delays the rest, in order. */
final class LossyLink {
  private record InFlight(double arrivalS, Sent sent) {}

  private final Queue<InFlight> inFlight = new ArrayDeque<>();
  private final Conditions conditions;
  private final Dice dice;

  LossyLink(Conditions conditions, Dice dice) {
    this.conditions = conditions;
    this.dice = dice;
  }

  void send(Sent sent, double nowS) {
    if (!dice.chance(conditions.packetLoss())) {
      inFlight.add(new InFlight(nowS + conditions.latencyS() * dice.between(0.5, 1.5), sent));
    }
  }

  void deliver(double nowS, Consumer<Sent> receiver) {
    while (!inFlight.isEmpty() && inFlight.element().arrivalS <= nowS) {
      receiver.accept(inFlight.remove().sent);
    }
  }
}
