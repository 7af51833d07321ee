package dev.wrasse.training.data;

import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT;
import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.transform;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_BGR2HSV;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_HSV2BGR;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_NEAREST;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_ELLIPSE;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_TOPHAT;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;
import static org.bytedeco.opencv.global.opencv_imgproc.getStructuringElement;
import static org.bytedeco.opencv.global.opencv_imgproc.morphologyEx;
import static org.bytedeco.opencv.global.opencv_imgproc.warpAffine;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Split;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.Mats;
import dev.wrasse.vision.ModelInput;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/**
 * Examples cut from labelled pictures, with the papers' augmentation: rotation and photometric
 * distortion.
 */
public final class SiteExamples {
  private static final int MAX_MEGAPIXELS = 400;

  private final Task task;
  private final Size size;
  private final List<LabelledPicture> pictures = new ArrayList<>();
  private final boolean outlinesOccluders;

  /** {@code modelSize} is what rotors are scaled to, as they are when the model runs. */
  public SiteExamples(Task task, LabelledSet set, List<Path> files, Size size, Size modelSize)
      throws IOException {
    this.task = task;
    this.size = size;
    double megapixels = 0;
    for (Path file : files) {
      LabelledPicture read = set.read(file);
      Size kept = task == Task.BLADE ? modelSize : read.picture().size();
      pictures.add(
          new LabelledPicture(
              Pictures.resized(read.picture(), kept),
              task == Task.CRACK
                  ? withHairlinesWidened(read.labels())
                  : Pictures.resized(read.labels(), kept)));
      megapixels += kept.pixels() / 1e6;
      BadInputException.requireInRange(
          "the megapixels to train on", Math.floor(megapixels), 0, MAX_MEGAPIXELS);
    }
    outlinesOccluders =
        pictures.stream().anyMatch(each -> each.labels().histogram()[CrackClass.OCCLUDER] > 0);
  }

  /**
   * To the band that generated hairlines are labelled with, or the two would pull against each
   * other.
   */
  private static Mask withHairlinesWidened(Mask labels) {
    try (PointerScope scope = new PointerScope()) {
      Mat thin = new Mat();
      morphologyEx(
          Mats.where(labels, CrackClass.CRACK),
          thin,
          MORPH_TOPHAT,
          getStructuringElement(MORPH_ELLIPSE, Mats.size(5, 5)));
      byte[] band = Mats.toMask(Mats.grown(thin, 1)).values();
      byte[] ids = labels.values().clone();
      for (int pixel = 0; pixel < ids.length; pixel++) {
        ids[pixel] =
            band[pixel] != 0 && ids[pixel] == CrackClass.BACKGROUND ? CrackClass.CRACK : ids[pixel];
      }
      return new Mask(labels.size(), ids);
    }
  }

  public int count() {
    return pictures.size();
  }

  public boolean showsAnything() {
    return pictures.stream()
        .anyMatch(each -> each.labels().histogram()[0] < each.labels().size().pixels());
  }

  public Example draw(long seed) {
    Dice dice = Split.TRAINING.dice(seed);
    LabelledPicture source = dice.oneOf(pictures);
    try (PointerScope scope = new PointerScope()) {
      Mat placement = placement(dice, source.labels());
      Mat picture = warped(Mats.of(source.picture()), placement, INTER_LINEAR);
      Mask labels = Mats.toMask(warped(Mats.of(source.labels()), placement, INTER_NEAREST));
      Picture distorted = distorted(picture, dice);
      if (task == Task.BLADE) {
        return new Example(
            ModelInput.fused(null, distorted, null, EntropyWeighting.DEFAULT), labels);
      }
      // Where nobody has outlined plants, they must not be learnt as wall.
      byte[] ids = labels.values();
      for (int pixel = 0; pixel < ids.length && !outlinesOccluders; pixel++) {
        ids[pixel] = ids[pixel] == CrackClass.BACKGROUND ? Example.ANYTHING_BUT_CRACK : ids[pixel];
      }
      return new Example(ModelInput.single(distorted), labels);
    }
  }

  /** A turn, flip and slight zoom about a point that is usually near something labelled. */
  private Mat placement(Dice dice, Mask labels) {
    int centre = dice.count(0, labels.size().pixels() - 1);
    for (int tries = dice.chance(0.7) ? 5000 : 0;
        tries > 0 && labels.values()[centre] == 0;
        tries--) {
      centre = dice.count(0, labels.size().pixels() - 1);
    }
    // Quarter turns keep a hairline sharp, and formwork plumb.
    boolean square = task == Task.CRACK && dice.chance(0.6);
    double turnRad = square ? Math.PI / 2 * dice.count(0, 3) : dice.angleRad();
    double zoom = square ? 1 : dice.scale(0.8, 1.25);
    double cos = zoom * Math.cos(turnRad);
    double sin = zoom * Math.sin(turnRad);
    double flip = dice.chance(0.5) ? -1 : 1;
    int fromX = centre % labels.size().width();
    int fromY = centre / labels.size().width();
    int toX = dice.count(size.width() / 4, 3 * size.width() / 4);
    int toY = dice.count(size.height() / 4, 3 * size.height() / 4);
    Mat placement = new Mat(2, 3, CV_64F);
    placement
        .<DoubleBuffer>createBuffer()
        .put(
            new double[] {
              flip * cos,
              -sin,
              toX - flip * cos * fromX + sin * fromY,
              flip * sin,
              cos,
              toY - flip * sin * fromX - cos * fromY
            });
    return placement;
  }

  private Mat warped(Mat source, Mat placement, int interpolation) {
    Mat result = new Mat();
    warpAffine(
        source,
        result,
        placement,
        Mats.size(size.width(), size.height()),
        interpolation,
        BORDER_REFLECT,
        new Scalar(0));
    return result;
  }

  /** Hue, saturation, contrast and brightness. */
  private static Picture distorted(Mat picture, Dice dice) {
    Mat colour = new Mat();
    picture.convertTo(colour, CV_32F, 1 / 255.0, 0);
    cvtColor(colour, colour, COLOR_BGR2HSV);
    Mat change = new Mat(3, 4, CV_32F);
    change
        .<FloatBuffer>createBuffer()
        .put(
            new float[] {
              1, 0, 0, 360 + dice.around(18), 0, dice.between(0.5, 1.5), 0, 0, 0, 0, 1, 0
            });
    transform(colour, colour, change);
    cvtColor(colour, colour, COLOR_HSV2BGR);
    float contrast = dice.scale(0.7, 1.4);
    colour.convertTo(colour, CV_8U, 255 * contrast, 128 * (1 - contrast) + dice.around(20));
    return Mats.toPicture(colour);
  }
}
