package dev.wrasse.training.data;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Water;
import dev.wrasse.scenes.dam.WallSnapshots;
import dev.wrasse.scenes.turbine.Backdrops;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.scenes.turbine.Rotor;
import dev.wrasse.scenes.turbine.RotorScene;
import dev.wrasse.vision.EntropyWeighting;
import dev.wrasse.vision.ModelInput;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.util.Arrays;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * An endless supply of examples, each fixed by its seed, so that a resumed run sees the same ones.
 *
 * @param neighbours whether a rotor comes with the frames before and after
 */
public record GeneratedExamples(
    Task task,
    Split split,
    Size size,
    Photographs photographs,
    boolean neighbours,
    double maxBlurDeg) {
  /** Well into the turbine paper's level 5. */
  public static final double MAX_BLUR_DEG = 12;

  private static final int WHOLE_ROTOR_PX = 352;

  /** Test scenes for a model. */
  public static GeneratedExamples testing(Task task, OnnxModel model) {
    return new GeneratedExamples(
        task,
        Split.TEST,
        model.inputSize(),
        Photographs.none(),
        model.fusesNeighbours(),
        MAX_BLUR_DEG);
  }

  public Example draw(long seed) {
    Dice dice = split.dice(seed);
    return task == Task.CRACK ? wall(dice) : anyRotor(dice);
  }

  private Example wall(Dice dice) {
    CameraFaults faults = CameraFaults.draw(dice);
    if (photographs.count() > 0 && dice.chance(0.2)) {
      Picture photograph = photographs.crop(dice, size);
      if (dice.chance(0.6)) {
        photograph =
            Water.random(dice, 1.5f)
                .photograph(
                    Canvas.of(photograph, dice.between(0.5, 2.5)),
                    split.textures(),
                    dice.seed(),
                    dice.seed())
                .picture();
      }
      byte[] labels = new byte[size.pixels()];
      Arrays.fill(labels, Example.ANYTHING_BUT_CRACK);
      return new Example(ModelInput.single(faults.apply(photograph)), new Mask(size, labels));
    }
    LabelledPicture wall = WallSnapshots.draw(split, dice.seed(), size);
    return new Example(ModelInput.single(faults.apply(wall.picture())), wall.labels());
  }

  private Example anyRotor(Dice dice) {
    if (dice.chance(0.1)) {
      return noRotor(dice);
    }
    if (dice.chance(0.3)) {
      return rotor(
          dice, closeUp(dice), dice.chance(0.1) ? 0 : dice.between(0, maxBlurDeg / 2), 0.1);
    }
    // Telling tight rope from paint, or a strut from a blade, takes the rest of the rotor.
    boolean whole = size.width() >= WHOLE_ROTOR_PX && dice.chance(0.7);
    float tipRadiusPx = whole ? dice.between(160, 240) : dice.scale(80, 300);
    double offCentrePx = whole ? 40 : Math.max(20, 0.8 * tipRadiusPx - 0.2 * size.width());
    Framing framing =
        new Framing(
            size,
            size.width() / 2f + dice.around(offCentrePx),
            size.height() / 2f + dice.around(offCentrePx),
            tipRadiusPx,
            dice.between(0.55, 1.15));
    return rotor(dice, framing, dice.chance(0.1) ? 0 : dice.between(0, maxBlurDeg), 0.1);
  }

  /** Part of the disc from close by, with the hub out of view. */
  private Framing closeUp(Dice dice) {
    float tipRadiusPx = dice.between(300, 650);
    Vector3D toAxis =
        new Vector3D(dice.angleRad(), 0).scalarMultiply(tipRadiusPx * dice.between(0.35, 0.7));
    return new Framing(
        size,
        size.width() / 2f + (float) toAxis.getX(),
        size.height() / 2f + (float) toAxis.getY(),
        tipRadiusPx,
        dice.between(0.7, 1.1));
  }

  /** The whole of a rotor that blurs by the given angle, with both neighbouring frames. */
  public Example wholeRotor(long seed, double blurDeg) {
    return rotor(split.dice(seed), Framing.whole(size), blurDeg, 0);
  }

  private Example rotor(Dice dice, Framing framing, double blurDeg, double missingNeighbourChance) {
    Canvas behind =
        photographs.count() > 0 && dice.chance(0.4)
            ? Canvas.of(photographs.crop(dice, size), dice.between(1.6, 3))
            : Backdrops.draw(dice, split.textures(), size);
    RotorScene scene =
        new RotorScene(
            split, dice, Rotor.random(split, dice), framing, behind, Water.random(dice, 1));
    CameraFaults faults = CameraFaults.draw(dice);
    double angleDeg = dice.between(0, 360);
    // The shutter is open for between a sixth and the whole of a frame's time.
    double stepDeg = blurDeg * dice.between(1, 6) * (dice.chance(0.5) ? 1 : -1);
    boolean still = dice.chance(missingNeighbourChance) || !neighbours;
    LabelledPicture key = scene.frame(angleDeg, blurDeg, dice.seed());
    Picture previous =
        still || dice.chance(missingNeighbourChance)
            ? null
            : faults.apply(scene.frame(angleDeg - stepDeg, blurDeg, dice.seed()).picture());
    Picture next =
        still || dice.chance(missingNeighbourChance)
            ? null
            : faults.apply(scene.frame(angleDeg + stepDeg, blurDeg, dice.seed()).picture());
    return new Example(
        ModelInput.fused(previous, faults.apply(key.picture()), next, EntropyWeighting.DEFAULT),
        key.labels());
  }

  private Example noRotor(Dice dice) {
    Picture picture =
        CameraFaults.draw(dice)
            .apply(
                photographs.count() > 0 && dice.chance(0.7)
                    ? photographs.crop(dice, size)
                    : WallSnapshots.draw(split, dice.seed(), size).picture());
    Picture neighbour = neighbours && dice.chance(0.5) ? picture : null;
    return new Example(
        ModelInput.fused(neighbour, picture, neighbour, EntropyWeighting.DEFAULT),
        new Mask(size, new byte[size.pixels()]));
  }
}
