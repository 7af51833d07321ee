package dev.wrasse.acceptance;

import dev.wrasse.agent.analysis.Analysis;
import dev.wrasse.agent.analysis.BladeAnalyser;
import dev.wrasse.core.fouling.FrameCover;
import dev.wrasse.core.fouling.RotorAssessor;
import dev.wrasse.core.fouling.RotorView;
import dev.wrasse.core.fouling.Verdict;
import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.core.picture.Frame;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import dev.wrasse.core.picture.Visibility;
import dev.wrasse.core.stator.Drivetrain;
import dev.wrasse.core.stator.RotorSpeed;
import dev.wrasse.core.stator.Tone;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.sim.turbine.TurbineRig;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.OnnxModel;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Feeds generated frames to the assessor, through the shipped model or with their true labels. */
final class RotorFilm {
  static final double FPS = 25;

  final RotorAssessor assessor;
  RotorScene scene;
  double angleDeg;
  boolean statorWorks = true;
  boolean encoderWorks;
  UnaryOperator<LabelledPicture> spoil = frame -> frame;
  IntPredicate dropped = frame -> false;

  private final Drivetrain drivetrain =
      new Drivetrain(
          TurbineRig.POLE_PAIRS, 1, TurbineRig.EXPOSURE_S, Drivetrain.PAPER_LEVEL_LIMITS_DEG);
  private final BladeAnalyser analyser;
  private int count;

  /** With a null model, the scene's own labels stand in for it. */
  RotorFilm(RotorScene scene, RotorView view, OnnxModel model) {
    this.scene = scene;
    assessor = new RotorAssessor(view, null);
    analyser = model == null ? null : new BladeAnalyser(model, EntropyWeighting.DEFAULT);
  }

  Verdict assess(int frames, double statorHz) {
    return assess(frames, progress -> statorHz);
  }

  /** A negative frequency turns the rotor anticlockwise; the stator does not tell. */
  Verdict assess(int frames, DoubleUnaryOperator statorHz) {
    for (int index = 0; index < frames; index++, count++) {
      double progress = (double) index / frames;
      double hz = statorHz.applyAsDouble(progress);
      double degreesPerS = 360 * hz / TurbineRig.POLE_PAIRS;
      angleDeg += degreesPerS / FPS;
      if (dropped.test(count)) {
        continue;
      }
      LabelledPicture shot =
          spoil.apply(scene.frame(angleDeg, degreesPerS * TurbineRig.EXPOSURE_S, count));
      Frame frame =
          new Frame(count, count / FPS, count / FPS, shot.picture(), shot.picture().size());
      RotorSpeed speed =
          statorWorks && Math.abs(hz) > 0.5 ? drivetrain.speedAt(new Tone(Math.abs(hz), 1)) : null;
      (analyser == null
              ? Optional.of(perfect(frame, shot.labels()))
              : analyser.accept(frame).map(Supplier::get))
          .ifPresent(
              seen -> {
                double seenDeg = angleDeg - degreesPerS * (frame.mediaS() - seen.frame().mediaS());
                assessor.add(
                    new RotorAssessor.Glimpse(
                        seen.frame(),
                        seen.segmentation().classes(),
                        seen.cover(),
                        speed,
                        encoderWorks ? Math.toRadians(seenDeg + 9) : null,
                        progress));
              });
    }
    return assessor.finish();
  }

  private static Analysis.Blades perfect(Frame frame, Mask labels) {
    byte[] sure = new byte[labels.values().length];
    Arrays.fill(sure, (byte) 255);
    Segmentation segmentation = new Segmentation(labels, new Mask(labels.size(), sure));
    return new Analysis.Blades(
        frame, segmentation, FrameCover.of(segmentation, Visibility.of(frame.picture())));
  }

  /**
   * Paints a dark disc over the picture, which any model would take for growth wherever a blade is
   * behind it.
   */
  static LabelledPicture blot(
      LabelledPicture shot, double acrossShare, double downShare, double radiusShare) {
    Size size = shot.picture().size();
    byte[] bgr = shot.picture().bgr().clone();
    byte[] labels = shot.labels().values().clone();
    for (int pixel = 0; pixel < labels.length; pixel++) {
      if (Math.hypot(
              pixel % size.width() - acrossShare * size.width(),
              Math.floorDiv(pixel, size.width()) - downShare * size.height())
          < radiusShare * size.width()) {
        IntStream.range(3 * pixel, 3 * pixel + 3)
            .forEach(i -> bgr[i] = (byte) (Byte.toUnsignedInt(bgr[i]) / 3));
        labels[pixel] = labels[pixel] == BladeClass.BLADE ? BladeClass.ATTACHMENT : labels[pixel];
      }
    }
    return new LabelledPicture(new Picture(size, bgr), new Mask(size, labels));
  }
}
