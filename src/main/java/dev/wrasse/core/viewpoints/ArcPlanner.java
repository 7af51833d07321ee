package dev.wrasse.core.viewpoints;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.geometry.Face;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/**
 * Plans a level arc round a crack. On an embankment the arc rises, to look down the face's normal
 * as nearly as the camera's tilt and the depth limits allow.
 */
public final class ArcPlanner {
  /** The dam paper's sigma. Points follow the arc, because a chord cuts in towards the face. */
  private static final double PATH_STEP_M = 0.05;

  private static final double SCAN_STEP_DEG = 0.25;
  private static final double DETOUR_STEP_M = 0.25;
  private static final double MAX_DETOUR_M = 2;
  private static final double ROUNDING_M = 1e-9;

  private final Face face;
  private final Arc arc;
  private final Limits limits;
  private final double ringRadiusM;
  private final double ringDownM;

  /** A point round the crack, by azimuth, level distance and depth below it. */
  private record Polar(double azimuthDeg, double radiusM, double downM) {
    Polar towards(Polar other, double share) {
      return new Polar(
          azimuthDeg + share * (other.azimuthDeg - azimuthDeg),
          radiusM + share * (other.radiusM - radiusM),
          downM + share * (other.downM - downM));
    }

    Polar outTo(double widerM) {
      return new Polar(azimuthDeg, Math.max(radiusM, widerM), downM);
    }
  }

  /** The face's origin is the crack, and its z is the crack's depth. */
  public ArcPlanner(Face face, Arc arc, Limits limits) {
    BadInputException.requireInRange("the face's slope in degrees", face.slopeDeg(), 30, 90);
    this.face = face;
    this.arc = arc;
    this.limits = limits;
    double crackDepthM = face.originM().getZ();
    double idealRiseM =
        arc.radiusM()
            * Math.sin(Math.toRadians(Math.min(90 - face.slopeDeg(), limits.maxTiltDeg())));
    ringDownM =
        Math.max(limits.minDepthM(), Math.min(limits.maxDepthM(), crackDepthM - idealRiseM))
            - crackDepthM;
    if (Math.abs(ringDownM)
        > arc.radiusM() * Math.sin(Math.toRadians(limits.maxTiltDeg())) + ROUNDING_M) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the camera can't tilt far enough to see a crack at %.1f m from within the depth limits",
              crackDepthM));
    }
    ringRadiusM = Math.sqrt(Math.max(0, arc.radiusM() * arc.radiusM() - ringDownM * ringDownM));
  }

  /** The legs in rising azimuth. The first has no path but its viewpoint. */
  public List<Leg> plan() {
    List<Double> azimuthsDeg = Distribution.over(openSectors(0), arc.views());
    return legs(onRing(azimuthsDeg.get(0)), azimuthsDeg);
  }

  /**
   * The legs from where the vehicle is. One sweep from the nearer end is the shortest order, and
   * turns the vehicle through less than half a circle, so the tether never winds.
   *
   * @param facingDoubtDeg how wrong the face's direction may be; the arc's ends keep clear even
   *     then
   */
  public List<Leg> planFrom(Vector3D startM, double facingDoubtDeg) {
    if (clearanceM(startM) < limits.plannedClearanceM()) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the vehicle is %.2f m from the face or a keep-out; back off to %.2f m",
              clearanceM(startM),
              limits.plannedClearanceM()));
    }
    Vector3D level = face.toLevel(startM);
    Polar start =
        new Polar(face.azimuthDeg(startM), Math.hypot(level.getX(), level.getY()), level.getZ());
    List<Double> azimuthsDeg =
        new ArrayList<>(Distribution.over(openSectors(facingDoubtDeg), arc.views()));
    if (2 * start.azimuthDeg > azimuthsDeg.get(0) + azimuthsDeg.get(arc.views() - 1)) {
      Collections.reverse(azimuthsDeg);
    }
    return legs(start, azimuthsDeg);
  }

  /** The distance to the face or the nearest keep-out. */
  public double clearanceM(Vector3D worldM) {
    double clearanceM = face.clearanceM(worldM);
    for (KeepOut keepOut : arc.keepOuts()) {
      clearanceM = Math.min(clearanceM, keepOut.clearanceM(face.toLevel(worldM)));
    }
    return clearanceM;
  }

  /** The least azimuth at which the ring stands this far off the face; NaN if it never does. */
  private double edgeDeg(double standOffM) {
    // The stand-off is base + swing * sin(azimuth).
    double baseM = face.clearanceM(toWorld(onRing(0)));
    double sine = (standOffM - baseM) / (face.clearanceM(toWorld(onRing(90))) - baseM);
    return Math.rint(1e6 * Math.toDegrees(Math.asin(Math.max(0, sine)))) / 1e6;
  }

  private List<Sector> openSectors(double facingDoubtDeg) {
    double edgeDeg =
        Math.max(
            edgeDeg(limits.plannedClearanceM()) + facingDoubtDeg,
            edgeDeg(arc.radiusM() * Math.cos(Math.toRadians(limits.maxObliquityDeg()))));
    double fromDeg = Math.max(arc.span().fromDeg(), edgeDeg);
    double toDeg = Math.min(arc.span().toDeg(), 180 - edgeDeg);
    if (!(fromDeg < toDeg)) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "no part of that arc is %.2f m off the face and within %.0f degrees of its normal; widen the radius or the arc",
              limits.plannedClearanceM(),
              limits.maxObliquityDeg()));
    }
    List<Sector> open = List.of(new Sector(fromDeg, toDeg));
    for (Sector closed :
        Stream.concat(arc.blocked().stream(), arc.keepOuts().stream().flatMap(this::sectorsTooNear))
            .toList()) {
      open = open.stream().flatMap(sector -> sector.minus(closed).stream()).toList();
    }
    if (open.isEmpty()) {
      throw new BadInputException("blocked sectors and keep-outs cover the whole arc");
    }
    return open;
  }

  private Stream<Sector> sectorsTooNear(KeepOut keepOut) {
    return IntStream.rangeClosed(0, (int) (180 / SCAN_STEP_DEG))
        .mapToDouble(step -> step * SCAN_STEP_DEG)
        .filter(
            azimuthDeg ->
                keepOut.clearanceM(face.toLevel(toWorld(onRing(azimuthDeg))))
                    < limits.plannedClearanceM())
        .mapToObj(
            azimuthDeg ->
                new Sector(
                    Math.max(0, azimuthDeg - SCAN_STEP_DEG),
                    Math.min(180, azimuthDeg + SCAN_STEP_DEG)));
  }

  private List<Leg> legs(Polar start, List<Double> azimuthsDeg) {
    List<Leg> legs = new ArrayList<>();
    Polar from = start;
    for (double azimuthDeg : azimuthsDeg) {
      legs.add(new Leg(azimuthDeg, clearPath(from, onRing(azimuthDeg))));
      from = onRing(azimuthDeg);
    }
    return legs;
  }

  /** The direct way if it is clear, and otherwise the tightest detour on a wider arc. */
  private List<Vector3D> clearPath(Polar from, Polar to) {
    for (double detourM = 0; detourM <= MAX_DETOUR_M; detourM += DETOUR_STEP_M) {
      double widerM = detourM == 0 ? 0 : ringRadiusM + detourM;
      List<Vector3D> path = interpolate(List.of(from, from.outTo(widerM), to.outTo(widerM), to));
      if (path.stream().allMatch(point -> clearanceM(point) >= limits.plannedClearanceM() - 1e-6)) {
        return path;
      }
    }
    throw new BadInputException(
        String.format(
            Locale.ROOT,
            "no clear path leads from azimuth %.0f to %.0f; keep the arc to one side of the keep-out",
            from.azimuthDeg,
            to.azimuthDeg));
  }

  private List<Vector3D> interpolate(List<Polar> corners) {
    List<Vector3D> path = new ArrayList<>(List.of(toWorld(corners.get(0))));
    for (int corner = 1; corner < corners.size(); corner++) {
      Polar from = corners.get(corner - 1);
      Polar to = corners.get(corner);
      double roundM =
          Math.toRadians(to.azimuthDeg - from.azimuthDeg) * Math.max(from.radiusM, to.radiusM);
      int steps =
          (int)
              Math.ceil(
                  new Vector3D(roundM, to.radiusM - from.radiusM, to.downM - from.downM).getNorm()
                      / PATH_STEP_M);
      for (int step = 1; step <= steps; step++) {
        path.add(toWorld(from.towards(to, (double) step / steps)));
      }
    }
    return path;
  }

  private Polar onRing(double azimuthDeg) {
    return new Polar(azimuthDeg, ringRadiusM, ringDownM);
  }

  private Vector3D toWorld(Polar point) {
    double azimuthRad = Math.toRadians(point.azimuthDeg);
    return face.toWorld(
        new Vector3D(
            point.radiusM * Math.cos(azimuthRad),
            point.radiusM * Math.sin(azimuthRad),
            point.downM));
  }
}
