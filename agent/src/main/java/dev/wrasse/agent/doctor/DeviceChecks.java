package dev.wrasse.agent.doctor;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Closer;
import dev.wrasse.agent.Errands;
import dev.wrasse.agent.dam.DamSensors;
import dev.wrasse.agent.site.DamSettings;
import dev.wrasse.agent.site.LensFile;
import dev.wrasse.agent.site.Site;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.agent.turbine.ShaftWatch;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.stator.Spin;
import dev.wrasse.core.vehicle.Vehicle;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.drivers.i2c.LinuxI2c;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.mavlink.MavlinkLink;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Whether each device in the site file answers. Nothing is commanded, and no output is driven. */
final class DeviceChecks {
  private static final double PATIENCE_S = 6;

  private final SiteFile file;

  DeviceChecks(SiteFile file) {
    this.file = file;
  }

  /** A running agent holds the devices' ports, so its status is asked instead. */
  List<Check> all(@Nullable JsonNode status) throws IOException, InterruptedException {
    List<Check> checks = new ArrayList<>();
    (status == null ? listen() : heardBy(status))
        .forEach(
            (key, answers) ->
                checks.add(
                    Check.of(key, answers, "answers", Check.Result.FAIL, "silent", fixFor(key))));
    Site site = file.site();
    if (status == null) {
      checks.add(canListen("api", site.api().host(), site.api().port()));
    }
    if (site.dam() != null) {
      checks.add(calibration());
    } else {
      checks.addAll(outputs(requireNonNull(site.turbine()), status != null));
    }
    return checks;
  }

  private Map<String, Boolean> heardBy(JsonNode status) {
    Map<String, Boolean> heard =
        new LinkedHashMap<>(Map.of("camera", status.at("/camera/health").asText().equals("LIVE")));
    if (file.site().dam() != null) {
      heard.put("mavlink", status.at("/dam/vehicle").isObject());
      status
          .at("/dam/sensors")
          .properties()
          .forEach(sensor -> heard.put(sensor.getKey(), sensor.getValue().asBoolean()));
    } else if (requireNonNull(file.site().turbine()).stator().sources() > 0) {
      heard.put(
          "stator",
          !status.at("/turbine/stator/state").asText().equals(Spin.State.NO_SIGNAL.name()));
    }
    return heard;
  }

  private Map<String, Boolean> listen() throws IOException, InterruptedException {
    try (Closer closer = new Closer()) {
      Map<String, BooleanSupplier> probes = probes(closer);
      Map<String, Boolean> heard = new LinkedHashMap<>();
      double deadlineS = MonotonicClock.nowS() + PATIENCE_S;
      do {
        Thread.sleep(100);
        probes.forEach((key, probe) -> heard.merge(key, probe.getAsBoolean(), Boolean::logicalOr));
      } while (heard.containsValue(false) && MonotonicClock.nowS() < deadlineS);
      return heard;
    }
  }

  private Map<String, BooleanSupplier> probes(Closer closer) throws IOException {
    Map<String, BooleanSupplier> probes = new LinkedHashMap<>();
    try {
      LiveCamera camera =
          closer.add(new LiveCamera(file.camera(), size -> size.scaled(0.25)).start());
      probes.put("camera", () -> camera.latest().isPresent());
    } catch (BadInputException unreadable) {
      probes.put("camera", () -> false);
    }
    DamSettings dam = file.site().dam();
    TurbineSettings turbine = file.site().turbine();
    if (dam != null) {
      Path tlog = Files.createTempFile("wrasse-doctor", ".tlog");
      closer.add(() -> Files.delete(tlog));
      Vehicle vehicle = closer.add(new MavlinkLink(Endpoint.parse(dam.mavlink()), tlog)).start();
      probes.put("mavlink", () -> vehicle.poll(MonotonicClock.nowS()).status().everArrived());
      DamSensors sensors = new DamSensors(dam.sensors(), reading -> {}, closer);
      sensors
          .answering()
          .keySet()
          .forEach(key -> probes.put(key, () -> sensors.answering().getOrDefault(key, false)));
    } else if (requireNonNull(turbine).stator().sources() > 0) {
      ShaftWatch shaft = new ShaftWatch(turbine, file, closer);
      closer.add(shaft.start());
      probes.put("stator", () -> shaft.spin().state() != Spin.State.NO_SIGNAL);
    }
    return probes;
  }

  private String fixFor(String key) {
    return switch (key) {
      case "camera" -> "check that video is sent to, or found at, " + file.camera().name();
      case "mavlink" ->
          "in BlueOS, add a MAVLink endpoint that matches "
              + requireNonNull(file.site().dam()).mavlink();
      case "stator" ->
          "check the wiring, the address in [turbine.stator], and that this user is in the dialout or i2c group";
      default -> "check its power, and its address in [dam.sensors]";
    };
  }

  private Check calibration() {
    String name = file.site().camera().calibration();
    return name == null
        ? new Check(
            "calibration",
            Check.Result.WARN,
            "there is none, so cracks are measured in pixels",
            "run wrasse calibrate, and set camera.calibration")
        : attempt(
            "calibration", "run wrasse calibrate again", () -> LensFile.read(file.resolve(name)));
  }

  private static List<Check> outputs(TurbineSettings turbine, boolean running) {
    List<Check> checks = new ArrayList<>();
    if (turbine.modbus().enabled() && !running) {
      checks.add(canListen("modbus", turbine.modbus().host(), turbine.modbus().port()));
    }
    TurbineSettings.Register azimuth = turbine.azimuth().register();
    if (azimuth != null) {
      checks.add(canCall("azimuth", azimuth.source().host(), azimuth.source().port()));
    }
    URI broker = turbine.mqtt().url();
    if (broker != null) {
      checks.add(
          canCall(
              "mqtt",
              String.valueOf(broker.getHost()),
              broker.getPort() > 0
                  ? broker.getPort()
                  : "ssl".equals(broker.getScheme()) ? 8883 : 1883));
    }
    LinuxI2c contacts = turbine.contacts().pcf8574();
    if (contacts != null) {
      checks.add(
          attempt(
              "contacts",
              "check the bus number with i2cdetect -l, and that this user is in the i2c group",
              () -> contacts.open().close()));
    }
    return checks;
  }

  private static Check canListen(String name, String host, int port) {
    return attempt(
        name,
        "stop whatever uses port " + port + ", or set a host that is this computer's",
        () -> new ServerSocket(port, 1, InetAddress.getByName(host)).close());
  }

  private static Check canCall(String name, String host, int port) {
    return attempt(
        name,
        "check the network, and that " + host + " listens on port " + port,
        () -> {
          try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), 3000);
          }
        });
  }

  private static Check attempt(String name, String fix, Errands.Errand trial) {
    try {
      trial.run();
      return new Check(name, Check.Result.OK, "usable", null);
    } catch (IOException | BadInputException e) {
      return new Check(name, Check.Result.FAIL, Worker.describe(e), fix);
    }
  }
}
