package dev.wrasse.core.fouling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One blade's pixels over many frames, by distance from the axis. Each ring counts by its area, not
 * by how long it is in view, so a camera that sees the root more than the tip gives no bias.
 */
final class BladeTally {
  static final int RINGS = 48;
  static final int SECTORS = 12;

  private static final int MIN_FRAMES = 6;
  private static final int MIN_RING_PIXELS = 6;
  private static final int ZONES = 5;

  /** Inside this share of the tip radius is hub. */
  private static final double ROOT = 0.2;

  private final Tally[] rings = Tally.row(RINGS);
  private final Tally[] cells = Tally.row(RINGS * SECTORS);
  private final double[] squaredAreas = new double[RINGS];
  private final int[] framesByRing = new int[RINGS];
  private final int[] inThisFrame = new int[RINGS];

  private final List<Tally[]> batches = new ArrayList<>();

  /** {@code sector} is where in the picture the pixel is, not where on the blade. */
  void addPixel(int batch, int ring, int sector, boolean fouled, double weight) {
    while (batches.size() <= batch) {
      batches.add(Tally.row(RINGS));
    }
    double fouledWeight = fouled ? weight : 0;
    rings[ring].add(weight, fouledWeight);
    cells[ring * SECTORS + sector].add(weight, fouledWeight);
    batches.get(batch)[ring].add(weight, fouledWeight);
    inThisFrame[ring]++;
  }

  void endFrame(double weight) {
    for (int ring = 0; ring < RINGS; ring++) {
      squaredAreas[ring] += weight * inThisFrame[ring] * inThisFrame[ring];
      framesByRing[ring] += inThisFrame[ring] >= MIN_RING_PIXELS ? 1 : 0;
    }
    Arrays.fill(inThisFrame, 0);
  }

  /** The rings that were seen often enough, and not just by a stray speck. */
  IntStream seenRings() {
    int needed = Math.max(MIN_FRAMES, Arrays.stream(framesByRing).max().orElse(0) / 8);
    return IntStream.range(0, RINGS).filter(ring -> framesByRing[ring] >= needed);
  }

  /** Weighting each frame by its own count favours those in which the whole chord was in view. */
  private double area(int ring) {
    return squaredAreas[ring] / rings[ring].rotor;
  }

  private OptionalDouble percentOver(IntStream someRings, Tally[] counts) {
    Tally sum = new Tally();
    someRings.forEach(
        ring ->
            sum.add(
                area(ring),
                area(ring) * (counts[ring].rotor > 0 ? counts[ring] : rings[ring]).share()));
    return sum.rotor > 0 ? OptionalDouble.of(100 * sum.share()) : OptionalDouble.empty();
  }

  /** All of the blade's pixels, weighted. */
  double exposure() {
    return Arrays.stream(rings).mapToDouble(ring -> ring.rotor).sum();
  }

  /** Of whatever was seen of it; 0 if nothing was. */
  double roughPercent() {
    return percentOver(seenRings(), rings).orElse(0);
  }

  double[] batchPercents() {
    return batches.stream()
        .filter(batch -> Arrays.stream(batch).anyMatch(ring -> ring.rotor > 0))
        .flatMapToDouble(batch -> percentOver(seenRings(), batch).stream())
        .toArray();
  }

  /** Growth on a blade looks the same wherever the blade is. This is the growth that does not. */
  Tally fixedInPicture() {
    Tally fixed = new Tally();
    for (int cell = 0; cell < cells.length; cell++) {
      fixed.add(
          cells[cell].rotor,
          Math.max(0, cells[cell].fouled - cells[cell].rotor * rings[cell / SECTORS].share()));
    }
    return fixed;
  }

  /** {@code along} takes a ring to its distance from the axis in tip radii. */
  Assessment.Blade summary(IntToDoubleFunction along, boolean tipIsKnown) {
    List<@Nullable Double> profile = new ArrayList<>();
    for (int zone = 0; zone < ZONES; zone++) {
      int wanted = zone;
      OptionalDouble percent =
          percentOver(
              seenRings().filter(ring -> zoneAt(along.applyAsDouble(ring)) == wanted), rings);
      profile.add(percent.isPresent() && tipIsKnown ? percent.getAsDouble() : null);
    }
    double ringLength = along.applyAsDouble(1) - along.applyAsDouble(0);
    double seenShare =
        ringLength
            * seenRings().filter(ring -> along.applyAsDouble(ring) >= ROOT).count()
            / (1 - ROOT);
    OptionalDouble percent = percentOver(seenRings(), rings);
    return new Assessment.Blade(
        percent.isPresent() ? Cover.of(percent.getAsDouble(), batchPercents()) : null,
        profile,
        tipIsKnown ? Math.min(1, seenShare) : null);
  }

  private static int zoneAt(double along) {
    return (int) Math.max(0, Math.min(ZONES - 1, ZONES * (along - ROOT) / (1 - ROOT)));
  }
}
