package dev.wrasse.acceptance;

import dev.wrasse.core.geometry.Pose;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.Ticker;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.MavlinkMessage;
import io.dronefleet.mavlink.ardupilotmega.ArdupilotmegaDialect;
import io.dronefleet.mavlink.ardupilotmega.VisionPositionDelta;
import io.dronefleet.mavlink.common.Attitude;
import io.dronefleet.mavlink.common.CommandLong;
import io.dronefleet.mavlink.common.ManualControl;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.SimState;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavAutopilot;
import io.dronefleet.mavlink.minimal.MavType;
import io.dronefleet.mavlink.util.EnumValue;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Plays pilot and DVL to a running ArduSub SITL over its TCP port, and shares the link with the
 * agent over UDP as BlueOS's router would.
 */
final class SitlVehicle implements Closeable {
  final Ticker ticker = new Ticker();
  final Queue<String> texts = new ConcurrentLinkedQueue<>();
  volatile int forwardStick;
  volatile int throttleStick = 500;
  volatile boolean dvlOn = true;
  volatile Heartbeat heartbeat;

  private final Socket socket;
  private final DatagramSocket router = new DatagramSocket(0, Loopback.HOST);
  private final MavlinkConnection autopilot;
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final MavlinkConnection encoder =
      MavlinkConnection.create(InputStream.nullInputStream(), encoded);
  private volatile SocketAddress agent;
  private volatile Pose truth = Pose.level(Vector3D.ZERO, 0);
  private Vector3D lastMps = Vector3D.ZERO;
  private long lastMs;
  private long bootMs;
  private Pose atLastDelta;
  private long lastDeltaMs;

  SitlVehicle(int port) throws IOException {
    socket = new Socket(Loopback.HOST, port);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(1000);
    router.setSoTimeout(100);
    autopilot =
        MavlinkConnection.builder(
                new BufferedInputStream(socket.getInputStream()), OutputStream.nullOutputStream())
            .defaultDialect(new ArdupilotmegaDialect())
            .build();
    ticker.every("from-sitl", 0, timeS -> hear(autopilot.next()));
    ticker.every("from-agent", 0, timeS -> relayAgent());
    ticker.every(
        "joystick",
        0.04,
        timeS ->
            say(190, ManualControl.builder().target(1).x(forwardStick).z(throttleStick).build()));
    ticker.every(
        "topside",
        1,
        timeS -> {
          say(
              190,
              Heartbeat.builder()
                  .type(MavType.MAV_TYPE_GCS)
                  .autopilot(MavAutopilot.MAV_AUTOPILOT_INVALID)
                  .mavlinkVersion(3)
                  .build());
          command(511, 108, 20_000);
          command(511, 30, 20_000);
        });
  }

  String address() {
    return Loopback.address("udp", router.getLocalPort());
  }

  /** From SITL's own simulation, not from its estimator. */
  Pose truth() {
    return truth;
  }

  void command(int id, float first, float second) throws IOException {
    say(
        190,
        CommandLong.builder()
            .targetSystem(1)
            .targetComponent(1)
            .command(EnumValue.create(MavCmd.class, id))
            .param1(first)
            .param2(second)
            .build());
  }

  private void hear(MavlinkMessage<?> message) throws IOException {
    toAgent(message.getRawBytes());
    if (message.getPayload() instanceof Heartbeat beat) {
      heartbeat = beat;
    } else if (message.getPayload() instanceof Statustext text) {
      texts.add(text.text());
    } else if (message.getPayload() instanceof Attitude attitude) {
      bootMs = attitude.timeBootMs();
    } else if (message.getPayload() instanceof SimState state) {
      follow(state);
    }
  }

  // SIM_STATE's latitude is too coarse, so its velocity is integrated over the autopilot's own
  // clock.
  private void follow(SimState state) throws IOException {
    Vector3D mps = new Vector3D(state.vn(), state.ve(), 0);
    Vector3D positionM =
        truth.positionM().add(lastMs == 0 ? 0 : (bootMs - lastMs) / 2000.0, mps.add(lastMps));
    truth =
        new Pose(
            new Vector3D(positionM.getX(), positionM.getY(), -state.alt()),
            state.yaw(),
            state.pitch(),
            state.roll());
    lastMps = mps;
    lastMs = bootMs;
    if (bootMs - lastDeltaMs >= 100) {
      if (dvlOn && atLastDelta != null) {
        Pose moved = atLastDelta.relative(truth);
        Vector3D deltaM =
            truth
                .attitude()
                .applyInverseTo(new Vector3D(state.vn(), state.ve(), state.vd()))
                .scalarMultiply((bootMs - lastDeltaMs) / 1000.0);
        say(
            0,
            VisionPositionDelta.builder()
                .timeUsec(BigInteger.ZERO)
                .timeDeltaUsec(BigInteger.valueOf(1000 * (bootMs - lastDeltaMs)))
                .angleDelta(
                    List.of(
                        (float) moved.rollRad(), (float) moved.pitchRad(), (float) moved.yawRad()))
                .positionDelta(
                    List.of((float) deltaM.getX(), (float) deltaM.getY(), (float) deltaM.getZ()))
                .confidence(99)
                .build());
      }
      atLastDelta = truth;
      lastDeltaMs = bootMs;
    }
  }

  private synchronized void say(int component, Object message) throws IOException {
    encoded.reset();
    encoder.send2(255, component, message);
    toSitl(encoded.toByteArray());
    toAgent(encoded.toByteArray());
  }

  private synchronized void toSitl(byte[] frame) throws IOException {
    socket.getOutputStream().write(frame);
  }

  private void toAgent(byte[] frame) throws IOException {
    if (agent != null) {
      router.send(new DatagramPacket(frame, frame.length, agent));
    }
  }

  private void relayAgent() throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[512], 512);
    router.receive(packet);
    agent = packet.getSocketAddress();
    toSitl(Arrays.copyOf(packet.getData(), packet.getLength()));
  }

  @Override
  public void close() throws IOException {
    ticker.close();
    socket.close();
    router.close();
  }
}
