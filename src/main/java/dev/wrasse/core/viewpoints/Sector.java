package dev.wrasse.core.viewpoints;

import dev.wrasse.core.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** A range of azimuths, both ends included. */
public record Sector(double fromDeg, double toDeg) {
  public Sector {
    BadInputException.requireInRange("an azimuth in degrees", fromDeg, 0, 180);
    BadInputException.requireInRange("an azimuth in degrees", toDeg, 0, 180);
    if (fromDeg > toDeg) {
      throw new BadInputException(
          "a sector runs from the smaller azimuth to the larger, not from "
              + fromDeg
              + " to "
              + toDeg);
    }
  }

  double widthDeg() {
    return toDeg - fromDeg;
  }

  double clamp(double azimuthDeg) {
    return Math.max(fromDeg, Math.min(toDeg, azimuthDeg));
  }

  /** What is left of this sector outside another. */
  List<Sector> minus(Sector other) {
    List<Sector> left = new ArrayList<>();
    if (other.fromDeg > fromDeg) {
      left.add(new Sector(fromDeg, Math.min(toDeg, other.fromDeg)));
    }
    if (other.toDeg < toDeg) {
      left.add(new Sector(Math.max(fromDeg, other.toDeg), toDeg));
    }
    return left;
  }
}
