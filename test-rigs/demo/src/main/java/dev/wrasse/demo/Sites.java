package dev.wrasse.demo;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.site.LensFile;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.sim.rov.Payload;
import dev.wrasse.sim.rov.RovRig;
import dev.wrasse.sim.turbine.TurbineRig;
import dev.wrasse.vision.Calibrator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Site files for the rigs. */
public final class Sites {
  private Sites() {}

  /** Writes a site file, and beside it the calibration that the simulated camera would get. */
  public static Path write(Path folder, String site) throws IOException {
    if (site.contains("lens.json")) {
      Json.save(
          folder.resolve("lens.json"),
          LensFile.of(new Calibrator.Result(Lens.ideal(Payload.CAMERA), 0, 0)));
    }
    return Files.writeString(Files.createDirectories(folder).resolve("site.toml"), site);
  }

  public static String dam(RovRig rov) {
    return dam(rov.mavlinkAddress(), rov.payload()) + "dvl = \"" + rov.dvlAddress() + "\"\n";
  }

  /** Ends inside {@code [dam.sensors]}. */
  public static String dam(String mavlink, Payload payload) {
    return """
        data_dir = "."

        [api]
        port = 0

        [camera]
        source = "%s"
        latency_s = %s
        calibration = "lens.json"

        [dam]
        mavlink = "%s"
        start_button = 4
        abort_button = 5

        [dam.sensors]
        ping1d = "%s"
        ping360 = "%s"
        """
        .formatted(
            payload.cameraAddress(),
            Payload.CAMERA_LATENCY_S,
            mavlink,
            payload.ping1dAddress(),
            payload.ping360Address());
  }

  public static String turbine(TurbineRig turbine, int blades, int modbusPort) {
    return """
        data_dir = "."

        [api]
        port = 0

        [camera]
        source = "%s"

        [turbine]
        blades = %s
        pole_pairs = %s
        exposure_s = %s
        window_s = 4  # a real site takes a minute

        [turbine.flag]
        dwell_s = 7  # and two hours

        [turbine.stator]
        sampler = "%s"
        rate_hz = %s

        [turbine.modbus]
        port = %s
        writers = ["127.0.0.1"]
        """
        .formatted(
            turbine.cameraAddress(),
            blades,
            TurbineRig.POLE_PAIRS,
            TurbineRig.EXPOSURE_S,
            turbine.serialPort(),
            TurbineRig.SAMPLE_RATE_HZ,
            modbusPort);
  }
}
