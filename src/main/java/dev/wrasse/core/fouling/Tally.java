package dev.wrasse.core.fouling;

import java.util.stream.Stream;

/** Weighted counts of rotor pixels, and of the fouled ones among them. */
final class Tally {
  double rotor;
  double fouled;

  void add(double weight, double fouledWeight) {
    rotor += weight;
    fouled += fouledWeight;
  }

  double share() {
    return rotor > 0 ? fouled / rotor : 0;
  }

  static Tally[] row(int length) {
    return Stream.generate(Tally::new).limit(length).toArray(Tally[]::new);
  }
}
