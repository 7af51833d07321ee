package dev.wrasse.core.viewpoints;

import dev.wrasse.core.BadInputException;
import java.util.List;

/**
 * The arc that the pilot asks for.
 *
 * @param blocked azimuths from which the crack can't be seen; the path may still cross them
 */
public record Arc(
    double radiusM, int views, Sector span, List<Sector> blocked, List<KeepOut> keepOuts) {
  public static final Arc DEFAULT = new Arc(1.5, 5, new Sector(0, 180), List.of(), List.of());

  public Arc {
    BadInputException.requireInRange("the radius in metres", radiusM, 0.3, 10);
    BadInputException.requireInRange("the number of views", views, 3, 15);
    BadInputException.requireInRange("the number of blocked sectors", blocked.size(), 0, 16);
    BadInputException.requireInRange("the number of keep-outs", keepOuts.size(), 0, 16);
    blocked = List.copyOf(blocked);
    keepOuts = List.copyOf(keepOuts);
  }
}
