package dev.wrasse.acceptance;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.agent.Closer;
import dev.wrasse.core.sensing.Reading;
import dev.wrasse.core.stator.Drivetrain;
import dev.wrasse.core.stator.Spin;
import dev.wrasse.core.stator.Waveform;
import dev.wrasse.core.vehicle.Vehicle;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.link.Endpoint;
import dev.wrasse.drivers.mavlink.MavlinkLink;
import dev.wrasse.drivers.modbus.RegisterPoller;
import dev.wrasse.drivers.modbus.RegisterServer;
import dev.wrasse.drivers.sonar.Ping1d;
import dev.wrasse.drivers.sonar.Ping360;
import dev.wrasse.drivers.stator.Stator;
import dev.wrasse.drivers.waterlinked.Dvl;
import dev.wrasse.scenes.Dice;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.PseudoTerminal;
import dev.wrasse.sim.Ticker;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.rov.PingDevice;
import dev.wrasse.sim.rov.Surroundings;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.MavlinkMessage;
import io.dronefleet.mavlink.common.Attitude;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The drivers over each kind of link that they claim, against the far end of a real one. */
class LinksTest {
  private static final Drivetrain TANK =
      new Drivetrain(8, 1, null, Drivetrain.PAPER_LEVEL_LIMITS_DEG);

  @TempDir Path folder;

  private final Closer closer = new Closer();
  private final Ticker ticker = new Ticker();

  @AfterEach
  void stop() {
    ticker.close();
    closer.close();
  }

  private static void reads(Stator stator, double hz) {
    Suite.eventually(
        () ->
            Optional.ofNullable(Spin.of(stator.source(), TANK, 0).speed())
                .filter(speed -> Math.abs(speed.frequencyHz() - hz) < 0.05)
                .isPresent());
  }

  @Test
  void aSerialMeterIsReadAgainAfterItsAdapterIsUnplugged() throws IOException {
    Path device = folder.resolve("ttyUSB0");
    Stator stator = closer.add(Stator.meter(Endpoint.parse(device + ":9600")));
    for (int hz : List.of(14, 17)) {
      try (PseudoTerminal adapter = new PseudoTerminal();
          Ticker meter = new Ticker()) {
        Files.createSymbolicLink(device, adapter.device());
        meter.every(
            "meter", 0.1, timeS -> adapter.write(("F=" + hz + ",50 Hz\r\n").getBytes(US_ASCII)));
        reads(stator, hz + 0.5);
      }
      Files.delete(device);
    }
    Suite.eventually(() -> Spin.of(stator.source(), TANK, 0).state() == Spin.State.NO_SIGNAL);
  }

  @Test
  void aSamplerWithItsOwnUnevenClockAndThreePhasesIsRead() throws IOException {
    PseudoTerminal adapter = closer.add(new PseudoTerminal());
    Stator stator = closer.add(Stator.sampler(Endpoint.parse(adapter.device().toString()), null));
    Dice dice = new Dice(1);
    double[] sampledS = {0};
    ticker.every(
        "sampler",
        0.02,
        timeS -> {
          for (; sampledS[0] < timeS; sampledS[0] += dice.between(0.001, 0.004)) {
            String phases =
                IntStream.range(0, 3)
                    .mapToObj(
                        phase ->
                            ", "
                                + Math.round(
                                    512
                                        + 400
                                            * Math.sin(
                                                2 * Math.PI * (21 * sampledS[0] + phase / 3.0))))
                    .collect(Collectors.joining());
            adapter.write(
                (dice.chance(0.01) ? "1#x\n" : Math.round(1e6 * sampledS[0]) + phases + "\n")
                    .getBytes(US_ASCII));
          }
        });

    reads(stator, 21);
  }

  @ParameterizedTest
  @CsvSource({"UINT16, 0, 0.01", "INT16, 1, 0.01", "FLOAT32, 2, 1", "FLOAT32_SWAPPED, 4, 1"})
  void aConvertersRegisterIsReadOnceTheConverterIsUp(
      RegisterPoller.Type type, int address, double scale) throws IOException {
    int port = Loopback.freeTcpPort();
    Stator stator =
        closer.add(
            Stator.register(
                new RegisterPoller(
                        new RegisterPoller.Source(
                            "127.0.0.1", port, 1, address, false, type, scale))
                    .start("converter", Duration.ofMillis(50))));
    int bits = Float.floatToIntBits(14.37f);
    closer.add(
        new RegisterServer(
            "127.0.0.1",
            port,
            Set.of(),
            new RegisterServer.Registers() {
              @Override
              public int[] read() {
                return new int[] {1437, -1437, bits >> 16, bits, bits, bits >> 16};
              }

              @Override
              public boolean command(int code) {
                throw new AssertionError("the agent never writes to a converter");
              }
            }));

    reads(stator, 14.37);
  }

  @Test
  void aRecordingPlaysAsAStator() {
    reads(
        Stator.recording(
            new Waveform(
                500,
                List.of(
                    IntStream.range(0, 5000)
                        .mapToDouble(i -> Math.sin(2 * Math.PI * 9 * i / 500))
                        .toArray()))),
        9);
  }

  @Test
  void bothSonarsAndTheDvlWorkOverSerial() throws IOException {
    DamSite site = DamSite.draw(3);
    PingDevice sonar = new PingDevice(new Surroundings(site.face(), 1), () -> site.standOff(1.5));
    List<Reading> readings = new CopyOnWriteArrayList<>();
    List<PseudoTerminal> ports =
        List.of(
            closer.add(new PseudoTerminal()),
            closer.add(new PseudoTerminal()),
            closer.add(new PseudoTerminal()));
    closer.add(Ping1d.start(Endpoint.parse(ports.get(0).device().toString()), 1480, readings::add));
    closer.add(
        new Ping360(200, false, 1480)
            .start(Endpoint.parse(ports.get(1).device().toString()), readings::add));
    closer.add(Dvl.start(Endpoint.parse(ports.get(2).device().toString()), readings::add));
    ticker.every(
        "devices",
        0.02,
        timeS -> {
          ports.subList(0, 2).forEach(port -> port.write(sonar.answer(port.read())));
          ports.get(2).write("wrz,0.1,0.0,0.0,y,1.5,0.01,0,1,2,3,0*14\r\n".getBytes(US_ASCII));
        });

    Suite.eventually(
        () ->
            readings.stream()
                .anyMatch(
                    reading ->
                        reading instanceof Reading.Range ahead
                            && Math.abs(ahead.rangeM() - 1.3) < 0.03));
    Suite.eventually(
        () ->
            readings.stream()
                .anyMatch(
                    reading ->
                        reading instanceof Reading.Ping ping
                            && Math.abs(ping.bearingRad() - 0.8) < 0.1
                            && Math.abs(ping.rangeM() * Math.cos(ping.bearingRad()) - 1.3) < 0.03));
    Suite.eventually(
        () ->
            readings.stream()
                .anyMatch(
                    reading -> reading instanceof Reading.Velocity velocity && velocity.valid()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"serial", "tcp", "udpin"})
  void mavlinkFlowsBothWaysAsTheOnboardComputer(String kind) throws Exception {
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    MavlinkConnection.create(InputStream.nullInputStream(), frame)
        .send2(1, 1, Attitude.builder().yaw(0.5f).build());
    ByteArrayOutputStream fromAgent = new ByteArrayOutputStream();
    String address;
    if (kind.equals("serial")) {
      PseudoTerminal port = closer.add(new PseudoTerminal());
      address = port.device().toString();
      ticker.every(
          "autopilot",
          0.05,
          timeS -> {
            port.write(frame.toByteArray());
            fromAgent.writeBytes(port.read());
          });
    } else if (kind.equals("tcp")) {
      ServerSocket server = closer.add(new ServerSocket(0, 1, Loopback.HOST));
      server.setSoTimeout(200);
      address = Loopback.address(kind, server.getLocalPort());
      // It hangs up after each exchange, so this also needs reconnection.
      ticker.every(
          "autopilot",
          0.05,
          timeS -> {
            try (Socket client = server.accept()) {
              client.getOutputStream().write(frame.toByteArray());
              fromAgent.writeBytes(
                  client.getInputStream().readNBytes(fromAgent.size() == 0 ? 100 : 0));
            }
          });
    } else {
      int port = Loopback.freeRtpPort();
      DatagramChannel router = closer.add(Loopback.openUdp());
      address = Loopback.address(kind, port);
      ticker.every(
          "autopilot",
          0.05,
          timeS -> {
            router.send(
                ByteBuffer.wrap(frame.toByteArray()), new InetSocketAddress(Loopback.HOST, port));
            ByteBuffer reply = ByteBuffer.allocate(300);
            router.receive(reply);
            fromAgent.write(reply.array(), 0, reply.position());
          });
    }
    Vehicle vehicle =
        closer.add(new MavlinkLink(Endpoint.parse(address), folder.resolve("a.tlog"))).start();

    Suite.eventually(
        () ->
            vehicle.poll(MonotonicClock.nowS()).heading().value().yawRad() == 0.5
                && fromAgent.size() >= 100);

    MavlinkMessage<?> first =
        MavlinkConnection.create(
                new ByteArrayInputStream(fromAgent.toByteArray()), OutputStream.nullOutputStream())
            .next();
    assertThat(first.getOriginSystemId() + "/" + first.getOriginComponentId()).isEqualTo("1/191");
  }
}
