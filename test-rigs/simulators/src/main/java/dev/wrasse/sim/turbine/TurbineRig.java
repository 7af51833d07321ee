package dev.wrasse.sim.turbine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Water;
import dev.wrasse.scenes.turbine.Backdrops;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.Rotor;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.scenes.turbine.StatorCurrent;
import dev.wrasse.sim.H264Writer;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.PseudoTerminal;
import dev.wrasse.sim.Ticker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A turning test rotor in real time: RTP video, and the matching stator current on a serial port.
 */
public final class TurbineRig implements Closeable {
  public static final Size PICTURE = new Size(640, 576);
  public static final int POLE_PAIRS = 8;
  public static final double EXPOSURE_S = 1 / 90.0;
  public static final double SAMPLE_RATE_HZ = 860;

  private static final double FPS = 15;

  private final Ticker ticker = new Ticker();
  private final PseudoTerminal serial = new PseudoTerminal();
  private final int videoPort = Loopback.freeRtpPort();
  private final H264Writer video = H264Writer.toRtp(videoPort, PICTURE, FPS);
  private final StatorCurrent current = new StatorCurrent(POLE_PAIRS, 0.1, 1);
  private final RotorScene scene;
  private final double degreesPerS;
  private volatile UnaryOperator<Picture> cameraFault = picture -> picture;
  private long frames;
  private long samples;

  /** One blade for each amount of fouling, from 0 (clean) to 1 (overgrown). */
  public static RotorScene scene(long seed, List<Float> fouling, Framing framing) {
    Dice dice = Split.TEST.dice(seed);
    Canvas behind = Backdrops.draw(dice, Split.TEST.textures(), framing.size());
    return new RotorScene(
        Split.TEST, dice, new Rotor(Split.TEST, dice, fouling), framing, behind, Water.RESERVOIR);
  }

  public TurbineRig(RotorScene scene, double statorHz) throws IOException {
    this.scene = scene;
    degreesPerS = 360 * statorHz / POLE_PAIRS;
    ticker.every("rotor-camera", 1 / FPS, timeS -> film());
    ticker.every("stator", 0.02, this::sampleUpTo);
  }

  // Posed by frame number, so that the rotor agrees with the stream's timestamps even under load.
  private void film() throws IOException {
    video.write(
        cameraFault.apply(
            scene.frame(degreesPerS * frames / FPS, degreesPerS * EXPOSURE_S, frames).picture()));
    frames++;
  }

  private void sampleUpTo(double timeS) {
    StringBuilder lines = new StringBuilder();
    for (; samples < timeS * SAMPLE_RATE_HZ; samples++) {
      lines
          .append(Math.round(1000 * current.sampleAt(degreesPerS * samples / SAMPLE_RATE_HZ)))
          .append("\r\n");
    }
    serial.write(lines.toString().getBytes(US_ASCII));
  }

  /** Passes each frame through something that goes wrong with the camera or the water. */
  public void setCameraFault(UnaryOperator<Picture> fault) {
    cameraFault = fault;
  }

  public String cameraAddress() {
    return Loopback.address("udp", videoPort);
  }

  public Path serialPort() {
    return serial.device();
  }

  @Override
  public void close() throws IOException {
    ticker.close();
    video.close();
    serial.close();
  }
}
