package dev.wrasse.agent.dam;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Closer;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.sonar.Ping1d;
import dev.wrasse.drivers.sonar.Ping360;
import dev.wrasse.drivers.waterlinked.Dvl;
import dev.wrasse.drivers.waterlinked.UnderwaterGps;
import java.util.function.Consumer;

/** Starts whichever sonars and positioning the site names. */
final class DamSensors {
  private DamSensors() {}

  static void start(DamSettings.Sensors fitted, Consumer<Reading> readings, Closer closer) {
    if (fitted.ping1d() != null) {
      closer.add(Ping1d.start(Endpoint.parse(fitted.ping1d()), fitted.soundMps(), readings));
    }
    if (fitted.ping360() != null) {
      closer.add(
          new Ping360(fitted.ping360ForwardGrad(), fitted.ping360UpsideDown(), fitted.soundMps())
              .start(Endpoint.parse(fitted.ping360()), readings));
    }
    if (fitted.dvl() != null) {
      closer.add(Dvl.start(Endpoint.parse(fitted.dvl()), readings));
    }
    if (fitted.underwaterGps() != null) {
      closer.add(
          new UnderwaterGps(
                  fitted.underwaterGps(), requireNonNull(fitted.underwaterGpsHeadingDeg()))
              .start(readings));
    }
  }
}
