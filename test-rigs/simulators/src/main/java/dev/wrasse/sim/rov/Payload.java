package dev.wrasse.sim.rov;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.picture.Size;
import dev.wrasse.sim.H264Writer;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.Ticker;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * A vehicle's camera and sonars on loopback ports, seeing a site from wherever the vehicle truly
 * is.
 */
public final class Payload implements Closeable {
  public static final Pinhole CAMERA = Pinhole.withFieldOfView(new Size(640, 360), 80);

  /**
   * From the render to the agent's decoded frame. The RTP parser holds each frame until the next.
   */
  public static final double CAMERA_LATENCY_S = 0.15;

  private static final double FPS = 8;

  /** As measured on a real Ping360 at short range. */
  private static final double PING360_PERIOD_S = 0.04;

  private final Ticker ticker = new Ticker();
  private final DatagramChannel ping1d = Loopback.openUdp();
  private final DatagramChannel ping360 = Loopback.openUdp();
  private final int videoPort = Loopback.freeRtpPort();
  private final H264Writer video = H264Writer.toRtp(videoPort, CAMERA.size(), FPS);
  private final Surroundings surroundings;
  private volatile boolean cameraOn = true;

  public Payload(DamSite site, Supplier<Pose> vehicle, Supplier<Pose> camera) throws IOException {
    surroundings = new Surroundings(site.face(), 1);
    PingDevice sonar = new PingDevice(surroundings, vehicle);
    ticker.every("ping1d", 0.02, timeS -> serve(ping1d, sonar));
    ticker.every("ping360", PING360_PERIOD_S, timeS -> serve(ping360, sonar));
    ticker.every(
        "camera",
        1 / FPS,
        timeS -> {
          if (cameraOn) {
            video.write(site.photograph(CAMERA, camera.get(), (long) (1000 * timeS)).picture());
          }
        });
  }

  private static void serve(DatagramChannel channel, PingDevice sonar) throws IOException {
    ByteBuffer request = ByteBuffer.allocate(256);
    SocketAddress from = channel.receive(request);
    if (from != null) {
      channel.send(
          ByteBuffer.wrap(sonar.answer(Arrays.copyOf(request.array(), request.position()))), from);
    }
  }

  public String cameraAddress() {
    return Loopback.address("udp", videoPort);
  }

  public String ping1dAddress() {
    return Loopback.address("udp", ping1d.socket().getLocalPort());
  }

  public String ping360Address() {
    return Loopback.address("udp", ping360.socket().getLocalPort());
  }

  public Surroundings surroundings() {
    return surroundings;
  }

  public void powerCamera(boolean on) {
    cameraOn = on;
  }

  @Override
  public void close() throws IOException {
    ticker.close();
    video.close();
    ping1d.close();
    ping360.close();
  }
}
