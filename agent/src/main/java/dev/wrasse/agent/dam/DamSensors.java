package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.sonar.Ping1d;
import dev.wrasse.drivers.sonar.Ping360;
import dev.wrasse.drivers.waterlinked.Dvl;
import dev.wrasse.drivers.waterlinked.UnderwaterGps;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** Whichever sonars and positioning the site names, and when each was last heard. */
public final class DamSensors {
  private static final double SILENT_S = 3;

  private final Map<String, Double> heardS = new ConcurrentSkipListMap<>();

  public DamSensors(DamSettings.Sensors fitted, Consumer<Reading> readings, Closer closer) {
    if (fitted.ping1d() != null) {
      closer.add(
          Ping1d.start(
              Endpoint.parse(fitted.ping1d()),
              fitted.soundMps(),
              heard("ping1d").andThen(readings)));
    }
    if (fitted.ping360() != null) {
      closer.add(
          new Ping360(fitted.ping360ForwardGrad(), fitted.ping360UpsideDown(), fitted.soundMps())
              .start(Endpoint.parse(fitted.ping360()), heard("ping360").andThen(readings)));
    }
    if (fitted.dvl() != null) {
      closer.add(Dvl.start(Endpoint.parse(fitted.dvl()), heard("dvl").andThen(readings)));
    }
    if (fitted.underwaterGps() != null) {
      closer.add(
          new UnderwaterGps(
                  fitted.underwaterGps(), requireNonNull(fitted.underwaterGpsHeadingDeg()))
              .start(heard("underwater_gps").andThen(readings)));
    }
  }

  private Consumer<Reading> heard(String key) {
    heardS.put(key, Double.NEGATIVE_INFINITY);
    return reading -> heardS.put(key, MonotonicClock.nowS());
  }

  /** By each sensor's key in the site file. */
  public Map<String, Boolean> answering() {
    Map<String, Boolean> answering = new TreeMap<>();
    heardS.forEach((key, timeS) -> answering.put(key, MonotonicClock.nowS() - timeS < SILENT_S));
    return answering;
  }
}
