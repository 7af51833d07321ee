package dev.wrasse.core.cracks;

import dev.wrasse.core.geometry.Angles;
import dev.wrasse.core.geometry.Face;
import dev.wrasse.core.geometry.Homography;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.geometry.Point2;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** The squares of wall that the camera has seen from near enough, each counted once. */
public final class AreaSeen {
  private static final double CELL_M = 0.1;
  private static final int REACH_CELLS = (int) (Detection.MAX_RANGE_M / CELL_M);
  private static final double SAME_PANEL_RAD = Math.toRadians(25);
  private static final double SAME_PANEL_M = 1.5;

  /** A curved dam is a row of flat panels. Sonar noise must not make a new one of each frame. */
  private final List<Face> panels = new ArrayList<>();

  private final Set<Cell> cells = new HashSet<>();

  private record Cell(int panel, int along, int down) {}

  /**
   * Returns the square metres that no earlier frame showed. Wall behind an occluder is not seen.
   */
  public double add(Vantage vantage, Mask classes) {
    Face face = vantage.face();
    if (face == null || !vantage.positioned()) {
      return 0;
    }
    Vector3D eyeM = vantage.camera().positionM();
    Vector3D footM = eyeM.subtract(face.clearanceM(eyeM), face.normal());
    int index = panelOf(face.through(footM));
    Face panel = panels.get(index);
    Vector3D offset = footM.subtract(panel.originM());
    double alongM = offset.dotProduct(panel.along());
    double downM = offset.dotProduct(panel.downSlope());
    Pinhole camera = vantage.lens().pinhole();
    Homography toPixels =
        Homography.ofFace(face.through(footM), 0, camera, vantage.camera())
            .then(
                Homography.scaling(
                    (double) classes.size().width() / camera.size().width(),
                    (double) classes.size().height() / camera.size().height()));
    double reachM =
        Math.sqrt(
            Math.max(0, Math.pow(Detection.MAX_RANGE_M, 2) - Math.pow(face.clearanceM(eyeM), 2)));
    int before = cells.size();
    for (int down = (int) (downM / CELL_M) - REACH_CELLS;
        down <= downM / CELL_M + REACH_CELLS;
        down++) {
      for (int along = (int) (alongM / CELL_M) - REACH_CELLS;
          along <= alongM / CELL_M + REACH_CELLS;
          along++) {
        Point2 fromFootM = new Point2(along * CELL_M - alongM, down * CELL_M - downM);
        if (Math.hypot(fromFootM.x(), fromFootM.y()) < reachM
            && toPixels.depthOf(fromFootM) > 0
            && classes.nearest(toPixels.apply(fromFootM), CrackClass.OCCLUDER)
                != CrackClass.OCCLUDER) {
          cells.add(new Cell(index, along, down));
        }
      }
    }
    return (cells.size() - before) * CELL_M * CELL_M;
  }

  private int panelOf(Face face) {
    for (int index = 0; index < panels.size(); index++) {
      Face panel = panels.get(index);
      if (Math.abs(Angles.wrapRad(panel.facingRad() - face.facingRad())) < SAME_PANEL_RAD
          && Math.abs(panel.clearanceM(face.originM())) < SAME_PANEL_M) {
        return index;
      }
    }
    panels.add(face);
    return panels.size() - 1;
  }
}
