package dev.wrasse.core.fouling;

import dev.wrasse.core.geometry.Spot;
import java.util.List;
import java.util.stream.Stream;

/** Every blade's pixels over a stretch in which their identity was kept. */
final class RotorTally {
  private static final double MIN_EXPOSURE_SHARE = 0.55;
  private static final double PLAINLY_FOULED_PERCENT = 25;

  private final RotorView view;
  private final List<BladeTally> blades;
  private final double nearest;
  private final double ringWidth;
  private int frames;

  RotorTally(RotorView view, Spot axis, double aspect) {
    this.view = view;
    blades = Stream.generate(BladeTally::new).limit(view.blades()).toList();
    double across = Math.abs(axis.across() - 0.5);
    double down = Math.abs(axis.down() - 0.5);
    nearest = Math.hypot(Math.max(0, across - 0.5), aspect * Math.max(0, down - 0.5));
    ringWidth = (Math.hypot(across + 0.5, aspect * (down + 0.5)) - nearest) / BladeTally.RINGS;
  }

  void add(PolarPixels pixels, double bladeOneRad, int batch, double weight) {
    for (int i = 0; i < pixels.count; i++) {
      int blade =
          Math.floorMod(
              Math.round((pixels.angleRad[i] - bladeOneRad) / view.pitchRad()), view.blades());
      int ring =
          (int)
              Math.max(0, Math.min(BladeTally.RINGS - 1, (pixels.radius[i] - nearest) / ringWidth));
      int sector =
          Math.floorMod(
              (int) Math.floor(pixels.angleRad[i] / (2 * Math.PI) * BladeTally.SECTORS),
              BladeTally.SECTORS);
      blades.get(blade).addPixel(batch, ring, sector, pixels.fouled[i], weight);
    }
    blades.forEach(blade -> blade.endFrame(weight));
    frames++;
  }

  int frames() {
    return frames;
  }

  Stream<double[]> batchPercents() {
    return blades.stream().map(BladeTally::batchPercents);
  }

  /**
   * Blades are alike, so over whole turns each shows about as much as the others. One that does not
   * is being missed, and what little is seen of it must not pass for clean.
   */
  boolean hidesABlade() {
    double most = blades.stream().mapToDouble(BladeTally::exposure).max().orElseThrow();
    return blades.stream()
        .anyMatch(
            blade ->
                blade.exposure() < MIN_EXPOSURE_SHARE * most
                    && blade.roughPercent() < PLAINLY_FOULED_PERCENT);
  }

  double fixedInPicturePercent() {
    Tally fixed = new Tally();
    blades.stream()
        .map(BladeTally::fixedInPicture)
        .forEach(part -> fixed.add(part.rotor, part.fouled));
    return 100 * fixed.share();
  }

  List<Assessment.Blade> summary() {
    int outermost = blades.stream().flatMapToInt(BladeTally::seenRings).max().orElse(0);
    Double setRadius = view.tipRadius();
    double tipRadius = setRadius != null ? setRadius : nearest + (outermost + 1) * ringWidth;
    // Only the picture's corners reach the last rings, so a blade that ends there may go on unseen.
    boolean tipIsKnown = setRadius != null || outermost < 0.85 * BladeTally.RINGS;
    return blades.stream()
        .map(
            blade ->
                blade.summary(ring -> (nearest + (ring + 0.5) * ringWidth) / tipRadius, tipIsKnown))
        .toList();
  }
}
