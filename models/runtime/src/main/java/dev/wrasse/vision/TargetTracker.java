package dev.wrasse.vision;

import static org.bytedeco.opencv.global.opencv_core.BORDER_REPLICATE;
import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC2;
import static org.bytedeco.opencv.global.opencv_core.subtract;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.TM_CCOEFF_NORMED;
import static org.bytedeco.opencv.global.opencv_imgproc.matchTemplate;
import static org.bytedeco.opencv.global.opencv_imgproc.remap;

import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.Picture;
import java.nio.FloatBuffer;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Rect;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Finds the target again in later pictures. Each is flattened onto the face and compared with the
 * first, never with the one before, so the match survives a 60 degree swing and cannot creep.
 */
public final class TargetTracker {
  private static final int TEMPLATE_CELLS = 57;
  private static final int SEARCH_CELLS = 129;

  /** A cell is this share of the first range: 10 mm at 1.3 m. */
  private static final double CELL_PER_RANGE = 1 / 130.0;

  private static final double MIN_CORRELATION = 0.45;

  /** A straight joint matches all along itself; a true match stands above everywhere else. */
  private static final double MAX_RIVAL_SHARE = 0.8;

  private static final int PEAK_RADIUS_CELLS = 5;

  private final Lens lens;
  private final Face face;
  private final double cellM;
  private final float[] template;

  private record Match(double correlation, double alongM, double downM) {}

  /** The target is the face's origin, as {@code camera} sees it in {@code first}. */
  public TargetTracker(Lens lens, Face face, Picture first, Pose camera) {
    this.lens = lens;
    this.face = face;
    cellM = CELL_PER_RANGE * camera.positionM().distance(face.originM());
    template = new float[TEMPLATE_CELLS * TEMPLATE_CELLS];
    try (PointerScope scope = new PointerScope()) {
      Mat flat = flatten(softGrey(first), camera, cellM);
      int margin = (SEARCH_CELLS - TEMPLATE_CELLS) / 2;
      new Mat(flat, new Rect(margin, margin, TEMPLATE_CELLS, TEMPLATE_CELLS))
          .clone()
          .<FloatBuffer>createBuffer()
          .get(template);
    }
  }

  /**
   * The unit ray to the target in the camera's axes, or empty if it is not clearly there.
   *
   * @param camera where the camera is believed to be, to within a quarter of its range
   * @param rangeIsKnown false to search a fifth nearer and further too
   */
  public Optional<Vector3D> find(Picture picture, Pose camera, boolean rangeIsKnown) {
    try (PointerScope scope = new PointerScope()) {
      Mat grey = softGrey(picture);
      return (rangeIsKnown ? Stream.of(1.0) : Stream.of(0.8, 0.9, 1.0, 1.11, 1.25))
          .flatMap(scale -> match(flatten(grey, camera, scale * cellM), scale * cellM).stream())
          .max(Comparator.comparingDouble(Match::correlation))
          .map(
              best ->
                  camera
                      .attitude()
                      .applyInverseTo(
                          face.originM()
                              .add(best.alongM, face.along())
                              .add(best.downM, face.downSlope())
                              .subtract(camera.positionM()))
                      .normalize());
    }
  }

  private static Mat softGrey(Picture picture) {
    Mat grey = Mats.grey(picture);
    GaussianBlur(grey, grey, Mats.size(0, 0), picture.size().width() / 600.0);
    grey.convertTo(grey, CV_32F);
    return grey;
  }

  /** The face round the target as if seen square on, without the lamp's slow shading. */
  private Mat flatten(Mat grey, Pose camera, double stepM) {
    Rotation attitude = camera.attitude();
    Vector3D centre = attitude.applyInverseTo(face.originM().subtract(camera.positionM()));
    Vector3D along = attitude.applyInverseTo(face.along()).scalarMultiply(stepM);
    Vector3D down = attitude.applyInverseTo(face.downSlope()).scalarMultiply(stepM);
    Mat map = new Mat(SEARCH_CELLS, SEARCH_CELLS, CV_32FC2);
    FloatBuffer sources = map.createBuffer();
    int width = grey.cols();
    int height = grey.rows();
    int middle = SEARCH_CELLS / 2;
    for (int row = -middle; row <= middle; row++) {
      for (int column = -middle; column <= middle; column++) {
        Vector3D ray = centre.add(column, along).add(row, down);
        Spot spot = ray.getX() > 0.01 ? lens.project(ray) : new Spot(0, 0);
        sources
            .put((float) (spot.across() * width - 0.5))
            .put((float) (spot.down() * height - 0.5));
      }
    }
    Mat flat = new Mat();
    remap(grey, flat, map, new Mat(), INTER_LINEAR, BORDER_REPLICATE, new Scalar(0));
    Mat shading = new Mat();
    GaussianBlur(flat, shading, Mats.size(0, 0), 4);
    return subtract(flat, shading).asMat();
  }

  private Optional<Match> match(Mat flat, double stepM) {
    Mat pattern = new Mat(TEMPLATE_CELLS, TEMPLATE_CELLS, CV_32F);
    pattern.<FloatBuffer>createBuffer().put(template);
    Mat result = new Mat();
    matchTemplate(flat, pattern, result, TM_CCOEFF_NORMED);
    int side = result.cols();
    float[] scores = new float[side * side];
    result.<FloatBuffer>createBuffer().get(scores);
    int peak =
        IntStream.range(0, scores.length)
            .reduce((a, b) -> scores[b] > scores[a] ? b : a)
            .orElseThrow();
    int column = peak % side;
    int row = peak / side;
    double rival =
        IntStream.range(0, scores.length)
            .filter(
                i ->
                    Math.abs(i % side - column) > PEAK_RADIUS_CELLS
                        || Math.abs(i / side - row) > PEAK_RADIUS_CELLS)
            .mapToDouble(i -> scores[i])
            .max()
            .orElseThrow();
    boolean onEdge = Math.min(column, row) == 0 || Math.max(column, row) == side - 1;
    if (onEdge || !(scores[peak] >= MIN_CORRELATION) || rival > MAX_RIVAL_SHARE * scores[peak]) {
      return Optional.empty();
    }
    double middle = (side - 1) / 2.0;
    return Optional.of(
        new Match(
            scores[peak],
            stepM * (column - middle + vertex(scores, peak, 1)),
            stepM * (row - middle + vertex(scores, peak, side))));
  }

  /** The top of the parabola through a peak and its two neighbours, in cells from the peak. */
  private static double vertex(float[] scores, int peak, int stride) {
    return 0.5
        * (scores[peak + stride] - scores[peak - stride])
        / (2 * scores[peak] - scores[peak - stride] - scores[peak + stride] + 1e-9);
  }
}
