package dev.wrasse.scenes.dam;

import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Swatch;

/**
 * Something on the wall that is not a crack: a joint, formwork line, pit, stain, shadow or paint.
 *
 * @param feather the share of the half-width over which the edge fades; 0 is sharp
 */
public record Mark(Stroke stroke, Rgb colour, float opacity, float feather) {
  void draw(Canvas canvas, Brush brush, PlaneView view, Swatch wear) {
    brush.draw(
        view,
        stroke,
        (pixel, hit, coverage, inset) -> {
          float edge = feather == 0 ? coverage : coverage * Shading.unit(inset / feather);
          canvas.blend(
              pixel,
              colour,
              1,
              Shading.unit(edge * opacity * (1 + 0.2f * wear.at(hit.uM, hit.vM))));
        });
  }
}
