package dev.wrasse.scenes.turbine;

import dev.wrasse.core.picture.BladeClass;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A rotor drawn in rings and spokes. Turning it is a shift along each ring, and the light gathered
 * during an exposure is a difference of running sums, so motion blur is exact at any speed.
 */
final class PolarSprite {
  /** Red, green and blue weighted by opacity, then opacity. */
  static final int CHANNELS = 4;

  private final int rings;
  private final int spokes;
  private final float[] runningSums;
  private final byte[] labels;
  private final double[] bladeArea;
  private final double[] attachmentArea;

  PolarSprite(Rotor rotor, float tipRadiusPx) {
    rings = (int) (Rotor.REACH * tipRadiusPx);
    int spokesPerBlade = (int) (4 * tipRadiusPx / rotor.blades());
    spokes = spokesPerBlade * rotor.blades();
    runningSums = new float[rings * (spokes + 1) * CHANNELS];
    labels = new byte[rings * spokes];
    bladeArea = new double[rotor.blades()];
    attachmentArea = new double[rotor.blades()];
    float[] cos = new float[spokes];
    float[] sin = new float[spokes];
    int[] owner = new int[spokes];
    for (int spoke = 0; spoke < spokes; spoke++) {
      int nearest = (spoke + spokesPerBlade / 2) / spokesPerBlade;
      double offBladeRad = 2 * Math.PI * (spoke + 0.5 - nearest * spokesPerBlade) / spokes;
      owner[spoke] = nearest % rotor.blades();
      cos[spoke] = (float) Math.cos(offBladeRad);
      sin[spoke] = (float) Math.sin(offBladeRad);
    }
    for (int ring = 0; ring < rings; ring++) {
      float radius = (ring + 0.5f) * Rotor.REACH / rings;
      for (int spoke = 0; spoke < spokes; spoke++) {
        Rotor.Surface surface =
            radius < rotor.hubRadius()
                ? rotor.hubAt(radius)
                : rotor.bladeAt(owner[spoke], radius * cos[spoke], radius * sin[spoke]);
        append(ring, spoke, surface);
        byte label = labels[ring * spokes + spoke];
        bladeArea[owner[spoke]] += label == BladeClass.BLADE ? radius : 0;
        attachmentArea[owner[spoke]] += label == BladeClass.ATTACHMENT ? radius : 0;
      }
    }
  }

  private void append(int ring, int spoke, Rotor.@Nullable Surface surface) {
    int next = (ring * (spokes + 1) + spoke + 1) * CHANNELS;
    for (int channel = 0; channel < CHANNELS; channel++) {
      runningSums[next + channel] = runningSums[next - CHANNELS + channel];
    }
    if (surface != null) {
      runningSums[next] += surface.colour().red();
      runningSums[next + 1] += surface.colour().green();
      runningSums[next + 2] += surface.colour().blue();
      runningSums[next + 3] += 1;
      labels[ring * spokes + spoke] = surface.classId();
    }
  }

  /** The share of each blade, by area, that attachment covers. */
  List<Double> coverByBlade() {
    return IntStream.range(0, bladeArea.length)
        .mapToObj(b -> attachmentArea[b] / (attachmentArea[b] + bladeArea[b]))
        .toList();
  }

  /** The ring at a radius, or -1 beyond the rotor. */
  int ringAt(float radius) {
    return radius < Rotor.REACH ? Math.min(rings - 1, (int) (radius / Rotor.REACH * rings)) : -1;
  }

  byte labelAt(int ring, float turns) {
    return labels[ring * spokes + Math.floorMod((int) Math.floor(turns * spokes), spokes)];
  }

  /** Writes the mean over {@code sweepTurns} of the ring, centred on {@code turns}. */
  void average(int ring, float turns, float sweepTurns, float[] mean) {
    float span = Math.max(1, sweepTurns * spokes);
    Arrays.fill(mean, 0);
    addSumUpTo(ring, turns * spokes + span / 2, 1 / span, mean);
    addSumUpTo(ring, turns * spokes - span / 2, -1 / span, mean);
  }

  private void addSumUpTo(int ring, float spoke, float weight, float[] total) {
    int whole = (int) Math.floor(spoke);
    int laps = Math.floorDiv(whole, spokes);
    int ringStart = ring * (spokes + 1) * CHANNELS;
    int at = ringStart + (whole - laps * spokes) * CHANNELS;
    for (int channel = 0; channel < CHANNELS; channel++) {
      float before = runningSums[at + channel];
      float partial = (spoke - whole) * (runningSums[at + CHANNELS + channel] - before);
      total[channel] +=
          weight * (laps * runningSums[ringStart + spokes * CHANNELS + channel] + before + partial);
    }
  }
}
