package dev.wrasse.scenes.dam;

import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Pose;
import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Swatch;
import dev.wrasse.scenes.Textures;
import java.util.List;
import java.util.stream.Stream;

/**
 * A wall with everything on and in front of it, which can be seen from any pose.
 *
 * @param wear fine noise that roughens marks, cracks and leaves
 */
public record Wall(
    Concrete concrete, List<Mark> marks, List<Crack> cracks, List<Plant> plants, Swatch wear) {
  private static final float OPEN_WATER_M = 100;

  /** A sound face, marked for {@code reachM} each way from the origin. */
  public static Wall sound(Dice dice, Textures textures, float grainM, float reachM) {
    return sound(dice, textures, grainM, reachM, 1);
  }

  static Wall sound(Dice dice, Textures textures, float grainM, float reachM, float roughness) {
    Concrete concrete = new Concrete(dice, textures, grainM, roughness);
    return new Wall(
        concrete,
        Marks.scatter(dice, concrete.colour(), grainM, reachM),
        List.of(),
        List.of(),
        textures.rough().lay(dice, grainM * dice.scale(0.8, 3)));
  }

  public Wall with(Crack crack) {
    return new Wall(concrete, marks, joined(cracks, List.of(crack)), plants, wear);
  }

  public Wall with(Plant plant) {
    return new Wall(concrete, marks, cracks, joined(plants, List.of(plant)), wear);
  }

  Wall with(List<Mark> more) {
    return new Wall(concrete, joined(marks, more), cracks, plants, wear);
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** What a camera at this pose in the wall's frame would see, were there no water. */
  public Canvas view(Pinhole camera, Pose pose) {
    return view(camera, pose, 0);
  }

  /** The same, with finer cracks labelled as a band {@code minLabelM} wide. */
  Canvas view(Pinhole camera, Pose pose, float minLabelM) {
    Canvas canvas = new Canvas(camera.size());
    Brush brush = new Brush(camera.size());
    PlaneView face = new PlaneView(camera, pose, 0);
    PlaneView.Hit hit = new PlaneView.Hit();
    for (int y = 0, pixel = 0; y < camera.size().height(); y++) {
      for (int x = 0; x < camera.size().width(); x++, pixel++) {
        boolean onWall = face.cast(x, y, hit);
        canvas.blendRange(pixel, onWall ? hit.rangeM : OPEN_WATER_M, 1);
        if (onWall) {
          concrete.paint(canvas, pixel, hit.uM, hit.vM);
        }
      }
    }
    marks.forEach(mark -> mark.draw(canvas, brush, face, wear));
    cracks.forEach(crack -> crack.draw(canvas, brush, face, wear));
    if (minLabelM > 0) {
      cracks.forEach(crack -> crack.labelBand(canvas, brush, face, minLabelM));
    }
    Plant.drawAll(plants, canvas, camera, pose, wear);
    return canvas;
  }
}
