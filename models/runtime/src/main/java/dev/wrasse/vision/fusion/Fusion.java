package dev.wrasse.vision.fusion;

import static java.util.Objects.requireNonNull;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.Mats;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.jspecify.annotations.Nullable;

/**
 * Several views of a wall as one, in the first view's frame.
 *
 * @param picture the first view, with what was hidden repaired from the others
 * @param classes background, crack or {@link CrackClass#UNSEEN}
 * @param scores the model's belief in a crack, from 0 to 255
 * @param sight {@link #SEEN}, {@link #RECOVERED} or {@link #UNSEEN}
 * @param registrations one for each view
 */
public record Fusion(
    Picture picture,
    Mask classes,
    Mask scores,
    Mask sight,
    List<WallView> views,
    List<Registration> registrations) {
  public static final byte SEEN = 0;
  public static final byte RECOVERED = 1;
  public static final byte UNSEEN = 2;
  public static final int MAX_VIEWS = 30;

  /** Under a half, as a plant that goes unrecognised in one view votes for sound wall. */
  private static final int CRACK_SCORE = 90;

  /** A picture, and where the first picture's pixels roughly lie in it if that is known. */
  public record Source(Picture picture, @Nullable Homography prior) {}

  /** A view that registered. */
  public record Placed(WallView view, Homography fromFirst) {}

  public static Fusion of(List<Source> sources, CrackSegmenter segmenter, Descriptor descriptor) {
    BadInputException.requireInRange("the number of views", sources.size(), 1, MAX_VIEWS);
    List<WallView> views =
        WallView.allOf(sources.stream().map(Source::picture).toList(), segmenter);
    Registrar registrar = new Registrar(views.get(0), descriptor);
    List<Registration> registrations =
        IntStream.range(0, views.size())
            .parallel()
            .mapToObj(
                index ->
                    index == 0
                        ? Registration.accepted(Homography.IDENTITY)
                        : registrar.register(views.get(index), sources.get(index).prior))
            .toList();
    return repair(views, registrations);
  }

  /** Eq. 9a to 11a, without the factor that would zero every repair. */
  private static Fusion repair(List<WallView> views, List<Registration> registrations) {
    WallView first = views.get(0);
    Size size = first.size();
    int[] gaps =
        IntStream.range(0, size.pixels())
            .filter(pixel -> first.hidden().values()[pixel] != 0)
            .toArray();
    // For each hidden pixel: blue, green, red and the crack's score, summed over the views that see
    // it.
    int[] sums = new int[4 * gaps.length];
    int[] witnesses = new int[gaps.length];
    placed(views, registrations).parallelStream()
        .skip(1)
        .forEach(other -> addView(other, first, gaps, sums, witnesses));
    byte[] bgr = first.picture().bgr().clone();
    byte[] classes = first.segmentation().classes().values().clone();
    Mask scores = first.crackScores();
    byte[] sight = new byte[size.pixels()];
    for (int gap = 0; gap < gaps.length; gap++) {
      int pixel = gaps[gap];
      sight[pixel] = witnesses[gap] == 0 ? UNSEEN : RECOVERED;
      classes[pixel] =
          witnesses[gap] == 0
              ? CrackClass.UNSEEN
              : sums[4 * gap + 3] >= CRACK_SCORE * witnesses[gap]
                  ? CrackClass.CRACK
                  : CrackClass.BACKGROUND;
      scores.values()[pixel] = (byte) (sums[4 * gap + 3] / Math.max(1, witnesses[gap]));
      for (int channel = 0; channel < 3 && witnesses[gap] > 0; channel++) {
        bgr[3 * pixel + channel] = (byte) (sums[4 * gap + channel] / witnesses[gap]);
      }
    }
    return new Fusion(
        new Picture(size, bgr),
        new Mask(size, classes),
        scores,
        new Mask(size, sight),
        views,
        registrations);
  }

  private static void addView(
      Placed other, WallView first, int[] gaps, int[] sums, int[] witnesses) {
    try (PointerScope scope = new PointerScope()) {
      byte[] hidden =
          Mats.toMask(Mats.pulled(Mats.of(other.view.hidden()), other.fromFirst, first.size(), 255))
              .values();
      byte[] scores =
          Mats.toMask(
                  Mats.pulled(Mats.of(other.view.crackScores()), other.fromFirst, first.size(), 0))
              .values();
      byte[] bgr =
          Mats.toPicture(
                  Mats.pulled(Mats.of(other.view.picture()), other.fromFirst, first.size(), 0))
              .bgr();
      synchronized (sums) {
        for (int gap = 0; gap < gaps.length; gap++) {
          int sees = Byte.toUnsignedInt(hidden[gaps[gap]]) < 128 ? 1 : 0;
          witnesses[gap] += sees;
          sums[4 * gap + 3] += sees * Byte.toUnsignedInt(scores[gaps[gap]]);
          for (int channel = 0; channel < 3; channel++) {
            sums[4 * gap + channel] += sees * Byte.toUnsignedInt(bgr[3 * gaps[gap] + channel]);
          }
        }
      }
    }
  }

  private static List<Placed> placed(List<WallView> views, List<Registration> registrations) {
    return IntStream.range(0, views.size())
        .filter(index -> registrations.get(index).fromFirst() != null)
        .mapToObj(
            index ->
                new Placed(views.get(index), requireNonNull(registrations.get(index).fromFirst())))
        .toList();
  }

  /** The first view comes first. */
  public List<Placed> placed() {
    return placed(views, registrations);
  }

  /** The share of the first view that is {@link #SEEN}, {@link #RECOVERED} or {@link #UNSEEN}. */
  public double share(byte kind) {
    return (double) sight.histogram()[kind] / sight.size().pixels();
  }
}
