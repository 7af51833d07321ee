package dev.wrasse.core.viewpoints;

import dev.wrasse.core.BadInputException;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * A sphere that the vehicle stays clear of, such as the draw of an intake. It is placed from the
 * crack.
 */
public record KeepOut(double alongM, double outM, double downM, double radiusM) {
  public KeepOut {
    for (double offsetM : List.of(alongM, outM, downM)) {
      BadInputException.requireInRange("a keep-out's offset in metres", offsetM, -1000, 1000);
    }
    BadInputException.requireInRange("a keep-out's radius in metres", radiusM, 0.01, 100);
  }

  double clearanceM(Vector3D levelM) {
    return levelM.distance(new Vector3D(alongM, outM, downM)) - radiusM;
  }
}
