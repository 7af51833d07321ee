package dev.wrasse.scenes.dam;

import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.dam.PlaneView.Hit;
import dev.wrasse.scenes.dam.PlaneView.Projection;
import dev.wrasse.scenes.dam.Stroke.Knot;
import java.util.List;

/** Finds the pixels that a stroke covers, by measuring from each pixel's own point on the plane. */
final class Brush {
  /** Colours one covered pixel. */
  interface Paint {
    /**
     * Called once for each pixel that the stroke touches.
     *
     * @param coverage the share of the pixel that the stroke covers
     * @param inset 1 on the centre line and 0 at the edge; negative if the pixel's centre is
     *     outside. A stroke thinner than a pixel counts as one pixel wide.
     */
    void apply(int pixel, Hit hit, float coverage, float inset);
  }

  private final Size size;
  private final float[] coverage;
  private final float[] inset;
  private final int[] touched;
  private final Hit hit = new Hit();
  private int touchedCount;

  Brush(Size size) {
    this.size = size;
    coverage = new float[size.pixels()];
    inset = new float[size.pixels()];
    touched = new int[size.pixels()];
  }

  void draw(PlaneView view, Stroke stroke, Paint paint) {
    draw(view, List.of(stroke), paint);
  }

  /** Paints each pixel once, however many pieces overlap it. */
  void draw(PlaneView view, List<Stroke> strokes, Paint paint) {
    strokes.forEach(stroke -> trace(view, stroke));
    for (int i = 0; i < touchedCount; i++) {
      int pixel = touched[i];
      view.cast(pixel % size.width(), pixel / size.width(), hit);
      paint.apply(pixel, hit, coverage[pixel], inset[pixel]);
      coverage[pixel] = 0;
    }
    touchedCount = 0;
  }

  private void trace(PlaneView view, Stroke stroke) {
    Knot previous = null;
    Projection previousSpot = null;
    for (Knot knot : stroke.knots()) {
      Projection spot = view.project(knot.uM(), knot.vM());
      if (previous != null && previousSpot != null && spot != null) {
        cover(view, previous, previousSpot, knot, spot);
      }
      previous = knot;
      previousSpot = spot;
    }
  }

  private void cover(PlaneView view, Knot a, Projection from, Knot b, Projection to) {
    float metresPerPx = Math.min(from.metresPerPx(), to.metresPerPx());
    float reachPx = 0.75f * Math.max(a.widthM(), b.widthM()) / metresPerPx + 1;
    int left = (int) Math.max(0, Math.min(from.xPx(), to.xPx()) - reachPx);
    int right = (int) Math.min(size.width() - 1, Math.max(from.xPx(), to.xPx()) + reachPx);
    int top = (int) Math.max(0, Math.min(from.yPx(), to.yPx()) - reachPx);
    int bottom = (int) Math.min(size.height() - 1, Math.max(from.yPx(), to.yPx()) + reachPx);
    if (left > right || top > bottom) {
      return;
    }
    float du = b.uM() - a.uM();
    float dv = b.vM() - a.vM();
    float lengthSquared = du * du + dv * dv + 1e-12f;
    float pixelM = footprintAcross(view, (left + right) / 2, (top + bottom) / 2, du, dv);
    for (int y = top; y <= bottom; y++) {
      for (int x = left; x <= right; x++) {
        if (!view.cast(x, y, hit)) {
          continue;
        }
        float u = hit.uM - a.uM();
        float v = hit.vM - a.vM();
        float along = Shading.unit((u * du + v * dv) / lengthSquared);
        u -= along * du;
        v -= along * dv;
        float offPx = (float) Math.sqrt(u * u + v * v) / pixelM;
        float halfPx = 0.5f * (a.widthM() + along * (b.widthM() - a.widthM())) / pixelM;
        float overlap = Math.min(offPx + 0.5f, halfPx) - Math.max(offPx - 0.5f, -halfPx);
        if (overlap > 0) {
          touch(y * size.width() + x, overlap, 1 - offPx / Math.max(halfPx, 0.5f));
        }
      }
    }
  }

  /** How far one pixel reaches across a line of this direction; an oblique view stretches it. */
  private float footprintAcross(PlaneView view, int x, int y, float du, float dv) {
    double direction = Math.atan2(dv, du);
    float normalU = (float) -Math.sin(direction);
    float normalV = (float) Math.cos(direction);
    view.cast(x, y, hit);
    float here = hit.uM * normalU + hit.vM * normalV;
    view.cast(x + 1, y, hit);
    float perColumn = hit.uM * normalU + hit.vM * normalV - here;
    view.cast(x, y + 1, hit);
    float perRow = hit.uM * normalU + hit.vM * normalV - here;
    return (float) Math.sqrt(perColumn * perColumn + perRow * perRow);
  }

  private void touch(int pixel, float covered, float depth) {
    if (coverage[pixel] == 0) {
      touched[touchedCount++] = pixel;
      inset[pixel] = depth;
    }
    coverage[pixel] = Math.max(coverage[pixel], covered);
    inset[pixel] = Math.max(inset[pixel], depth);
  }
}
