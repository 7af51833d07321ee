package dev.wrasse.vision.measure;

import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.vision.fusion.WallView;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.special.Erf;
import org.jspecify.annotations.Nullable;

/**
 * The light that a crack takes away, along a line across it in one view. It is fitted as a dark
 * band seen through Gaussian blur.
 */
final class Profile {
  private static final double STEP_PX = 0.5;
  private static final int STRANDS_EACH_SIDE = 2;
  private static final int FLANK_SAMPLES = 8;

  /** The normal distribution from -4 to 4 deviations. Fitting asks for it millions of times. */
  private static final double[] NORMAL =
      IntStream.rangeClosed(-400, 400)
          .mapToDouble(i -> 0.5 + 0.5 * Erf.erf(i / 100.0 / Math.sqrt(2)))
          .toArray();

  private final double[] loss;

  /** {@code darkness} is the share of the light that is lost in the band. */
  record Fit(double centrePx, double widthPx, double darkness, double residual) {}

  private Profile(double[] loss) {
    this.loss = loss;
  }

  /** {@code across} and {@code along} are steps of one pixel. Empty if any of it is hidden. */
  static Optional<Profile> sample(
      WallView view, Point2 centre, Point2 across, Point2 along, double reachPx) {
    int half = (int) (reachPx / STEP_PX) + FLANK_SAMPLES;
    double[] levels = new double[2 * half + 1];
    for (int i = 0; i < levels.length; i++) {
      for (int strand = -STRANDS_EACH_SIDE; strand <= STRANDS_EACH_SIDE; strand++) {
        Point2 point = centre.plus((i - half) * STEP_PX, across).plus(strand * STEP_PX, along);
        if (view.hidden().nearest(point, 255) != 0) {
          return Optional.empty();
        }
        levels[i] += levelAt(view.picture(), point);
      }
    }
    double left = Arrays.stream(levels, 0, FLANK_SAMPLES).average().orElseThrow();
    double right =
        Arrays.stream(levels, levels.length - FLANK_SAMPLES, levels.length).average().orElseThrow();
    Arrays.setAll(levels, i -> 1 - levels[i] / (1 + left + (right - left) * i / levels.length));
    return Optional.of(new Profile(levels));
  }

  private static double levelAt(Picture picture, Point2 point) {
    int left = (int) Math.floor(point.x());
    int top = (int) Math.floor(point.y());
    double level = 0;
    for (int corner = 0; corner < 4; corner++) {
      int x = left + corner % 2;
      int y = top + corner / 2;
      int at =
          3
              * (Math.max(0, Math.min(picture.size().height() - 1, y)) * picture.size().width()
                  + Math.max(0, Math.min(picture.size().width() - 1, x)));
      int sum =
          Byte.toUnsignedInt(picture.bgr()[at])
              + Byte.toUnsignedInt(picture.bgr()[at + 1])
              + Byte.toUnsignedInt(picture.bgr()[at + 2]);
      level += sum * (1 - Math.abs(point.x() - x)) * (1 - Math.abs(point.y() - y));
    }
    return level;
  }

  /**
   * The band that fits best.
   *
   * @param darkness what the crack's darkness is known to be, or null to fit that too
   */
  Fit fit(double blurPx, @Nullable Double darkness, double roughWidthPx) {
    Fit best = trial(0, roughWidthPx, blurPx, darkness);
    for (double stepPx = Math.max(1, roughWidthPx / 4); stepPx > 0.02; ) {
      Fit before = best;
      for (int move = 0; move < 4; move++) {
        double signedPx = move % 2 == 0 ? stepPx : -stepPx;
        Fit next =
            trial(
                best.centrePx + (move < 2 ? signedPx : 0),
                best.widthPx + (move < 2 ? 0 : signedPx),
                blurPx,
                darkness);
        best = next.residual < best.residual ? next : best;
      }
      stepPx /= best.equals(before) ? 2 : 1;
    }
    return best;
  }

  private Fit trial(double centrePx, double widthPx, double blurPx, @Nullable Double known) {
    double reachPx = (loss.length / 2.0 - FLANK_SAMPLES) * STEP_PX;
    if (widthPx < 0.2 || Math.abs(centrePx) + widthPx / 2 > reachPx) {
      return new Fit(centrePx, widthPx, 0, Double.POSITIVE_INFINITY);
    }
    double overlap = 0;
    double bandEnergy = 1e-9;
    double lossEnergy = 0;
    for (int i = 0; i < loss.length; i++) {
      double offPx = (i - (loss.length - 1) / 2.0) * STEP_PX - centrePx;
      double band = normal((offPx + widthPx / 2) / blurPx) - normal((offPx - widthPx / 2) / blurPx);
      overlap += band * loss[i];
      bandEnergy += band * band;
      lossEnergy += loss[i] * loss[i];
    }
    double darkness = known != null ? known : Math.max(0, Math.min(1, overlap / bandEnergy));
    return new Fit(
        centrePx,
        widthPx,
        darkness,
        lossEnergy - 2 * darkness * overlap + darkness * darkness * bandEnergy);
  }

  private static double normal(double deviations) {
    return NORMAL[(int) Math.max(0, Math.min(NORMAL.length - 1, 100 * deviations + 400.5))];
  }
}
