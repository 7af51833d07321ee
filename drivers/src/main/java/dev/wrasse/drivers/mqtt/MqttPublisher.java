package dev.wrasse.drivers.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.core.Metronome;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Sensor;
import dev.wrasse.drivers.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/**
 * Keeps three topics fed: retained {@code state} and {@code online}, and {@code events} in order.
 */
public final class MqttPublisher {
  private static final int AT_LEAST_ONCE = 1;
  private static final long TIMEOUT_MS = 3000;
  private static final Duration POLL = Duration.ofMillis(250);
  private static final double STATE_PERIOD_S = 10;

  /** Events that wait on disk until the broker has them. */
  public interface Outbox {
    /** One event; its id rises, so that a subscriber can drop a repeat. */
    record Event(long id, String json) {}

    Optional<Event> oldest() throws IOException;

    void delivered(Event event) throws IOException;
  }

  private final Broker broker;
  private final MqttConnectOptions options;
  private final Outbox outbox;
  private final Supplier<String> state;

  private MqttPublisher(Broker broker, Outbox outbox, Supplier<String> state) throws IOException {
    this.broker = broker;
    this.outbox = outbox;
    this.state = state;
    options = broker.options();
    options.setWill(broker.topic() + "/online", "false".getBytes(UTF_8), AT_LEAST_ONCE, true);
  }

  public static Sensor start(Broker broker, Outbox outbox, Supplier<String> state)
      throws IOException {
    return Worker.start("mqtt", new MqttPublisher(broker, outbox, state)::publishUntilCut)::close;
  }

  private void publishUntilCut(Worker worker) throws IOException {
    try (MqttClient client =
        new MqttClient(broker.url().toString(), broker.topic(), new MemoryPersistence())) {
      client.setTimeToWait(TIMEOUT_MS);
      try {
        client.connect(options);
        send(client, "online", "true", true);
        relay(client, worker);
        send(client, "online", "false", true);
      } finally {
        client.disconnectForcibly(0, 200, client.isConnected());
      }
    } catch (MqttException e) {
      throw new IOException(
          broker.url()
              + ": "
              + e.getMessage()
              + (e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")"),
          e);
    }
  }

  private void relay(MqttClient client, Worker worker) throws IOException, MqttException {
    Metronome refresh = new Metronome(STATE_PERIOD_S);
    boolean changed = false;
    while (!worker.isClosed()) {
      Optional<Outbox.Event> event = outbox.oldest();
      if (refresh.due(MonotonicClock.nowS()) || (changed && event.isEmpty())) {
        send(client, "state", state.get(), true);
      }
      changed = event.isPresent();
      if (event.isPresent()) {
        send(client, "events", event.get().json(), false);
        outbox.delivered(event.get());
      } else if (client.isConnected()) {
        worker.pause(POLL);
      } else {
        throw new MqttException(MqttException.REASON_CODE_CONNECTION_LOST);
      }
    }
  }

  private void send(MqttClient client, String leaf, String payload, boolean retained)
      throws MqttException {
    client.publish(broker.topic() + "/" + leaf, payload.getBytes(UTF_8), AT_LEAST_ONCE, retained);
  }
}
