package dev.wrasse.agent.turbine;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.store.Store;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.fouling.Assessment;
import dev.wrasse.core.fouling.Doubt;
import dev.wrasse.core.fouling.Flag;
import dev.wrasse.drivers.mqtt.MqttPublisher;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.bytedeco.opencv.opencv_core.Event;
import org.jspecify.annotations.Nullable;

/** Events for MQTT, kept in the store until the broker has them. Past its bound, the oldest go. */
final class EventQueue implements MqttPublisher.Outbox {
  private final Store store;
  private final Table<Entry> table;
  private final int bound;

  record Entry(
      Instant time,
      String event,
      Flag.State flag,
      @Nullable Doubt reason,
      @Nullable Assessment assessment) {}

  /** A bound of 0 keeps nothing, for a site with no broker. */
  EventQueue(Store store, int bound) {
    this.store = store;
    this.bound = bound;
    table = new Table<>(store, "outbox", Entry.class);
  }

  void add(Entry entry) throws IOException {
    if (bound > 0) {
      store.atomically(
          connection -> {
            long id = table.add(entry);
            table.deleteUpTo(id - bound);
            return id;
          });
    }
  }

  @Override
  public Optional<Event> oldest() throws IOException {
    return table.oldest(1).stream().map(row -> new Event(row.id(), Json.write(row))).findAny();
  }

  @Override
  public void delivered(Event event) throws IOException {
    table.deleteUpTo(event.id());
  }
}
