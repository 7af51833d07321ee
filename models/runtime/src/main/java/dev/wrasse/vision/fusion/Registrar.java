package dev.wrasse.vision.fusion;

import static org.bytedeco.opencv.global.opencv_core.not;
import static org.bytedeco.opencv.global.opencv_imgproc.goodFeaturesToTrack;
import static org.bytedeco.opencv.global.opencv_video.calcOpticalFlowPyrLK;

import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.Mats;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.TermCriteria;
import org.jspecify.annotations.Nullable;

/**
 * Registers views to a first one. Keypoints give a rough homography; patches tracked between the
 * two then sharpen it, and the pictures must look alike under it. It may be shared between threads.
 */
public final class Registrar {
  private static final double MAX_SHEET_PX = 1024;
  private static final int MIN_SHEET_PX = 48;
  private static final double MATCH_TOLERANCE_PX = 4;
  private static final double TRACK_TOLERANCE_PX = 1;
  private static final double MIN_SPREAD = 0.03;
  private static final double MIN_OVERLAP = 0.05;
  private static final double MIN_LIKENESS = 0.35;
  private static final double MAX_AREA_GAIN = 40;

  /**
   * Repeating formwork can match a whole panel off. A pose is never wrong by this share of the
   * picture.
   */
  private static final double MAX_FROM_PRIOR = 0.25;

  /** With no pose, a steep view is tried squeezed and stretched, as the vehicle moves sideways. */
  private static final List<Double> TRIAL_STRETCHES = List.of(1.0, 0.55, 1.8);

  /** Keypoints are sought in a small copy first, which is quick and usually enough. */
  private static final List<Integer> SHRINKS = List.of(3, 2, 1);

  private final Descriptor descriptor;
  private final Homography toSheet;
  private final Sheet first;
  private final Mask detail;
  private final List<Point2> patches;
  private final Map<Integer, Keypoints> keypointsByShrink = new ConcurrentHashMap<>();

  public Registrar(WallView firstView, Descriptor descriptor) {
    this.descriptor = descriptor;
    first = sheetOf(firstView);
    toSheet = scalingOf(firstView, first);
    ForkJoinTask<?> keypoints = ForkJoinTask.adapt(() -> firstKeypoints(SHRINKS.get(0))).fork();
    detail = first.detail();
    try (PointerScope scope = new PointerScope()) {
      Mat corners = new Mat();
      Mat visible = not(Mats.grown(Mats.of(first.hidden()), 5)).asMat();
      int count = Math.min(500, 60 + first.size().pixels() / 1200);
      goodFeaturesToTrack(
          Mats.of(detail),
          corners,
          count,
          0.01,
          0.6 * Math.sqrt((double) first.size().pixels() / count),
          visible,
          7,
          false,
          0.04);
      patches = Pairs.pointsOf(corners);
    }
    keypoints.join();
  }

  private static Sheet sheetOf(WallView view) {
    return Sheet.of(view, view.size().scaled(Math.min(1, MAX_SHEET_PX / view.size().longSide())));
  }

  private static Homography scalingOf(WallView view, Sheet sheet) {
    return Homography.scaling(
        (double) sheet.size().width() / view.size().width(),
        (double) sheet.size().height() / view.size().height());
  }

  /** {@code prior} takes the first view's pixels roughly to this one's, if the poses are known. */
  public Registration register(WallView view, @Nullable Homography prior) {
    Sheet sheet = sheetOf(view);
    if (Stream.of(first.size(), sheet.size())
        .anyMatch(size -> Math.min(size.width(), size.height()) < MIN_SHEET_PX)) {
      return Registration.rejected("the pictures are too small or narrow to match");
    }
    Homography fromSheet = scalingOf(view, sheet).inverse();
    Homography expected =
        prior == null ? null : toSheet.inverse().then(prior).then(fromSheet.inverse());
    Registration result = search(sheet, expected);
    Homography found = result.fromFirst();
    return found == null ? result : Registration.accepted(toSheet.then(found).then(fromSheet));
  }

  /** The cheapest way is tried first. */
  private Registration search(Sheet sheet, @Nullable Homography expected) {
    Registration result = Registration.rejected("too few keypoints match the first view's");
    for (double stretch : expected == null ? TRIAL_STRETCHES : List.of(1.0)) {
      Homography guess =
          expected != null
              ? expected
              : stretch == 1 ? Homography.IDENTITY : Homography.scaling(stretch, 1);
      Sheet warped =
          sheet.pulled(
              guess,
              expected != null
                  ? first.size()
                  : new Size((int) (sheet.size().width() / stretch), sheet.size().height()));
      for (int shrink : SHRINKS) {
        Keypoints theirs = new Keypoints(warped, descriptor, shrink);
        Keypoints ours = firstKeypoints(shrink);
        Optional<Pairs.Fit> rough = Pairs.fit(ours.matchedTo(theirs), MATCH_TOLERANCE_PX);
        if (rough.isPresent()
            && isPlausible(rough.get().map().then(guess), rough.get().agreeing())) {
          result = sharpen(sheet, rough.get().map().then(guess), expected);
          if (result.fromFirst() != null) {
            return result;
          }
        }
      }
    }
    // A bare wall has few keypoints, but a good pose is near enough for tracking alone.
    return expected == null ? result : sharpen(sheet, expected, expected);
  }

  private Keypoints firstKeypoints(int shrink) {
    return keypointsByShrink.computeIfAbsent(
        shrink, level -> new Keypoints(first, descriptor, level));
  }

  private static boolean isPlausible(Homography map, List<Point2> points) {
    return points.stream()
        .mapToDouble(map::areaGain)
        .allMatch(gain -> gain > 1 / MAX_AREA_GAIN && gain < MAX_AREA_GAIN);
  }

  private Registration sharpen(Sheet sheet, Homography rough, @Nullable Homography expected) {
    Homography map = rough;
    for (int pass = 0; ; pass++) {
      Sheet warped = sheet.pulled(map, first.size());
      Mask theirs = warped.detail();
      Optional<Pairs.Fit> tracked =
          Pairs.fit(track(warped, theirs, pass == 0 ? 2 : 1), TRACK_TOLERANCE_PX);
      if (tracked.isEmpty()) {
        return Registration.rejected("too little of the wall can be followed from the first view");
      }
      Pairs.Fit fit = tracked.get();
      map = fit.map().then(map);
      if (pass == 3
          || fit.agreeing().stream()
              .allMatch(point -> fit.map().apply(point).distance(point) < 1)) {
        String fault = faultOf(map, fit, expected, likeness(warped, theirs));
        return fault == null ? Registration.accepted(map) : Registration.rejected(fault);
      }
    }
  }

  private @Nullable String faultOf(
      Homography map, Pairs.Fit fit, @Nullable Homography expected, double likeness) {
    Point2 anchor = fit.agreeing().get(0);
    if (!(likeness >= MIN_LIKENESS) || !isPlausible(map, fit.agreeing())) {
      return "it does not look like the first view where they would overlap";
    } else if (fit.spreadPx() < MIN_SPREAD * first.size().longSide()) {
      return "its matches lie nearly on a line, which does not fix a homography";
    } else if (expected != null
        && expected.apply(anchor).distance(map.apply(anchor))
            > MAX_FROM_PRIOR * first.size().longSide()) {
      return "its match is far from where the vehicle's pose puts it";
    }
    return null;
  }

  private List<Pairs.Pair> track(Sheet warped, Mask theirs, int pyramidLevels) {
    List<Point2> from =
        patches.stream().filter(point -> warped.hidden().nearest(point, 255) == 0).toList();
    if (from.isEmpty()) {
      return List.of();
    }
    try (PointerScope scope = new PointerScope()) {
      Mat found = new Mat();
      Mat status = new Mat();
      calcOpticalFlowPyrLK(
          Mats.of(detail),
          Mats.of(theirs),
          Pairs.asMat(from),
          found,
          status,
          new Mat(),
          Mats.size(16, 16),
          pyramidLevels,
          new TermCriteria(TermCriteria.COUNT | TermCriteria.EPS, 12, 0.03),
          0,
          1e-4);
      List<Point2> to = Pairs.pointsOf(found);
      byte[] followed = Mats.toMask(status).values();
      return IntStream.range(0, from.size())
          .filter(i -> followed[i] != 0)
          .mapToObj(i -> new Pairs.Pair(from.get(i), to.get(i)))
          .toList();
    }
  }

  /** The correlation of the detail that both see; 0 if they share too little. */
  private double likeness(Sheet warped, Mask theirDetail) {
    long shared = 0;
    long product = 0;
    long ourEnergy = 0;
    long theirEnergy = 0;
    for (int pixel = 0; pixel < detail.values().length; pixel++) {
      if ((first.hidden().values()[pixel] | warped.hidden().values()[pixel]) == 0) {
        long ours = Byte.toUnsignedLong(detail.values()[pixel]) - 128;
        long theirs = Byte.toUnsignedLong(theirDetail.values()[pixel]) - 128;
        shared++;
        product += ours * theirs;
        ourEnergy += ours * ours;
        theirEnergy += theirs * theirs;
      }
    }
    return shared < MIN_OVERLAP * detail.values().length
        ? 0
        : product / Math.sqrt((double) ourEnergy * theirEnergy);
  }
}
