package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.core.mission.FlightControl;
import dev.wrasse.core.mission.JoystickButtons;
import dev.wrasse.core.mission.Reason;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.core.vehicle.Vehicle;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.camera.LiveCamera;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The thread that flies. It never touches the disk, the model or a client, so none of them can
 * delay it.
 */
final class ControlLoop implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ControlLoop.class);
  private static final int MAX_WAITING_READINGS = 1000;
  private static final double SHUTDOWN_PATIENCE_S = 3;

  private final Vehicle vehicle;
  private final FlightControl control;
  private final LiveCamera camera;
  private final double cameraLatencyS;
  private final JoystickButtons buttons;
  private final BlockingQueue<Reading> readings = new ArrayBlockingQueue<>(MAX_WAITING_READINGS);
  private @Nullable Worker worker;
  private @Nullable Sortie sortie;
  private @Nullable Reason stop;
  private double dueS;
  private volatile double cycledS = MonotonicClock.nowS();

  ControlLoop(Vehicle vehicle, DamSettings settings, LiveCamera camera, double cameraLatencyS) {
    this.vehicle = vehicle;
    this.camera = camera;
    this.cameraLatencyS = cameraLatencyS;
    control = new FlightControl(vehicle, settings.setup(), MonotonicClock.nowS());
    buttons = new JoystickButtons(settings.startButton(), settings.abortButton());
  }

  /** {@code startPressed} is called on the control thread, and must not wait. */
  void start(Runnable startPressed) {
    worker =
        Worker.start(
            "control",
            self -> {
              dueS = Math.max(dueS + FlightControl.CYCLE_S, MonotonicClock.nowS());
              self.pause(Duration.ofNanos((long) (1e9 * (dueS - MonotonicClock.nowS()))));
              cycle(startPressed);
            });
  }

  void accept(Reading reading) {
    boolean unused = readings.offer(reading);
  }

  /** When a frame was exposed, on the monotonic clock. */
  double exposedS(Frame frame) {
    return frame.timeS() - cameraLatencyS;
  }

  private synchronized void cycle(Runnable startPressed) {
    List<Reading> arrived = new ArrayList<>();
    readings.drainTo(arrived);
    double nowS = MonotonicClock.nowS();
    try {
      control.cycle(nowS, arrived, camera.health(), stop).ifPresent(this::followUp);
    } catch (RuntimeException e) {
      LOG.error("a control cycle failed", e);
      requestStop(Reason.INTERNAL_ERROR);
    }
    JoystickButtons.Press press = buttons.read(control.latest().vehicle().buttons(), nowS);
    if (press == JoystickButtons.Press.ABORT) {
      requestStop(Reason.ABORT_REQUESTED);
    } else if (press == JoystickButtons.Press.START) {
      startPressed.run();
    }
    cycledS = nowS;
    notifyAll();
  }

  double cycledS() {
    return cycledS;
  }

  private void followUp(FlightControl.Cycle cycle) {
    Sortie flying = requireNonNull(sortie);
    for (Command command : cycle.commands()) {
      if (command instanceof Command.Capture capture) {
        var unused =
            camera
                .still()
                .thenAccept(
                    still -> {
                      flying.offerStill(capture.view(), still);
                      accept(new Reading.Still(exposedS(still), capture.view()));
                    });
      } else if (command instanceof Command.Announce announce) {
        LOG.atLevel(announce.urgent() ? Level.WARN : Level.INFO)
            .addKeyValue("mission", flying.id)
            .log(announce.text());
      }
    }
    flying.record(cycle, control.progress().orElseThrow());
  }

  /** Looks at the controller between two cycles. While a mission flies, the look must be quick. */
  synchronized <T> T inspect(Function<FlightControl, T> look) {
    return look.apply(control);
  }

  /** Forgets earlier requests to stop. Any that comes after this ends the next mission at once. */
  synchronized void prepare() {
    if (control.isFlying()) {
      throw new Refusal("a mission is running");
    }
    stop = stop == Reason.SHUTDOWN ? stop : null;
  }

  synchronized void launch(Sortie next) {
    sortie = next;
    control.begin(next.plan);
  }

  /** Returns whether a mission was running. */
  synchronized boolean requestStop(Reason reason) {
    stop = reason;
    return control.isFlying();
  }

  synchronized Optional<Sortie> latestSortie() {
    return Optional.ofNullable(sortie);
  }

  void announce(String text) {
    vehicle.execute(new Command.Announce(text, true), MonotonicClock.nowS());
  }

  /** Hands the vehicle back before it stops. */
  @Override
  public void close() {
    try {
      awaitHandBack();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (worker != null) {
      worker.close();
    }
    latestSortie().ifPresent(Sortie::abandon);
  }

  private synchronized void awaitHandBack() throws InterruptedException {
    double deadlineS = MonotonicClock.nowS() + SHUTDOWN_PATIENCE_S;
    while (requestStop(Reason.SHUTDOWN) && MonotonicClock.nowS() < deadlineS) {
      wait(100);
    }
  }
}
