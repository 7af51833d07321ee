package dev.wrasse.sim;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.sim.rov.DamSite;
import dev.wrasse.sim.turbine.TurbineRig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Generated video at the sizes and rates that speed is stated for. */
public final class Clips {
  private static final double FPS = 25;

  private Clips() {}

  /** A pan along a cracked wall, in 1080p at 10 Mbit/s. */
  public static Path wall(Path file, int frames) throws IOException {
    Size size = new Size(1920, 1080);
    int panPx = 3;
    DamSite site = DamSite.draw(3);
    Picture wide =
        site.photograph(
                Pinhole.withFieldOfView(new Size(size.width() + panPx * frames, size.height()), 85),
                site.standOff(1.2),
                1)
            .picture();
    byte[] bgr = new byte[3 * size.pixels()];
    try (H264Writer video = H264Writer.toFile(file, size, FPS, 10_000_000)) {
      for (int frame = 0; frame < frames; frame++) {
        for (int row = 0; row < size.height(); row++) {
          System.arraycopy(
              wide.bgr(),
              3 * (row * wide.size().width() + panPx * frame),
              bgr,
              3 * row * size.width(),
              3 * size.width());
        }
        video.write(new Picture(size, bgr));
      }
    }
    return file;
  }

  /** A fouled rotor, in 640x576 at 2 Mbit/s. */
  public static Path rotor(Path file, int frames) throws IOException {
    RotorScene scene =
        TurbineRig.scene(3, List.of(0.15f, 0.55f, 0f), Framing.whole(TurbineRig.PICTURE));
    try (H264Writer video = H264Writer.toFile(file, TurbineRig.PICTURE, FPS, 2_000_000)) {
      for (int frame = 0; frame < frames; frame++) {
        video.write(scene.frame(23.0 * frame, 6.5, frame).picture());
      }
    }
    return file;
  }
}
