package dev.wrasse.drivers;

import dev.wrasse.drivers.link.Link;

/** A running driver that hands its readings to a consumer until it is closed. */
public interface Sensor extends AutoCloseable {
  @Override
  void close();

  /** Closes a driver's polling and then its link. */
  static Sensor of(Worker polling, Link link) {
    return () -> {
      polling.close();
      link.close();
    };
  }
}
