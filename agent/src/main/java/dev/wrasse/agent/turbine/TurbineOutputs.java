package dev.wrasse.agent.turbine;

import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Job;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.agent.site.TurbineSettings;
import dev.wrasse.drivers.i2c.Contacts;
import dev.wrasse.drivers.i2c.LinuxI2c;
import dev.wrasse.drivers.modbus.RegisterServer;
import dev.wrasse.drivers.mqtt.Broker;
import dev.wrasse.drivers.mqtt.MqttPublisher;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;

/** Starts whichever of Modbus, the contacts and MQTT the site names. */
final class TurbineOutputs {
  private static final int RAISE = 1;
  private static final int ASSESS = 2;
  private static final int ACKNOWLEDGE = 3;

  private TurbineOutputs() {}

  static void start(TurbineSettings settings, Job.Parts parts, TurbineJob job, EventQueue events)
      throws IOException {
    TurbineSettings.Modbus modbus = settings.modbus();
    if (modbus.enabled()) {
      Set<InetAddress> writers = new HashSet<>();
      for (String writer : modbus.writers()) {
        writers.add(InetAddress.getByName(writer));
      }
      parts
          .closer()
          .add(new RegisterServer(modbus.host(), modbus.port(), writers, new JobRegisters(job)));
    }
    LinuxI2c expander = settings.contacts().pcf8574();
    if (expander != null) {
      parts.closer().add(Contacts.start(expander, job::contacts));
    }
    TurbineSettings.Mqtt mqtt = settings.mqtt();
    if (mqtt.url() != null) {
      SiteFile file = parts.file();
      Broker broker =
          new Broker(
              mqtt.url(),
              requireNonNull(mqtt.topic()),
              mqtt.caFile() == null ? null : file.resolve(mqtt.caFile()),
              mqtt.username(),
              mqtt.passwordFile() == null ? null : file.resolve(mqtt.passwordFile()));
      parts.closer().add(MqttPublisher.start(broker, events, () -> Json.write(job.status())));
    }
  }

  private record JobRegisters(TurbineJob job) implements RegisterServer.Registers {
    @Override
    public int[] read() {
      return RegisterMap.of(job.status());
    }

    @Override
    public boolean command(int code) throws IOException {
      switch (code) {
        case RAISE -> job.raise();
        case ASSESS -> job.assess();
        case ACKNOWLEDGE -> job.acknowledge();
        default -> {
          // A PLC that writes its whole output image each scan sends 0 between commands.
          return code == 0;
        }
      }
      return true;
    }
  }
}
