package dev.wrasse.core.cracks;

import dev.wrasse.core.geometry.Spot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/**
 * Follows cracks from frame to frame, so that each is reported once. A crack that has left the
 * picture is known again by its place on the wall, if the vehicle knows its position.
 */
public final class CrackTracks {
  private static final int FRAMES_TO_ESTABLISH = 5;
  private static final double TIME_TO_ESTABLISH_S = 0.8;
  private static final double PICTURE_MARGIN = 0.08;
  private static final double WALL_MARGIN_M = 0.2;
  private static final double FORGET_GLIMPSE_S = 1;
  private static final double FORGET_PICTURE_S = 5;
  private static final double BETTER_BY = 1.25;
  private static final double BETWEEN_PICTURES_S = 2;

  private final List<Track> tracks = new ArrayList<>();

  /** A crack's box in one frame. {@code merit} is higher the better the frame shows it. */
  public record Sighting(Spot topLeft, Spot bottomRight, double confidence, double merit) {
    public Spot centre() {
      return new Spot(
          (topLeft.across() + bottomRight.across()) / 2, (topLeft.down() + bottomRight.down()) / 2);
    }
  }

  /** A frame that shows a track for the first time, or clearly better than before. */
  public record News(Track track, Sighting sighting) {}

  /** One crack. */
  public static final class Track {
    private final double firstS;
    private double lastS;
    private int frames;
    private Bounds inPicture = Bounds.EMPTY;
    private Bounds onWall = Bounds.EMPTY;
    private double bestMerit;
    private double reportedS = Double.NEGATIVE_INFINITY;
    private @Nullable Long finding;

    private Track(double firstS) {
      this.firstS = firstS;
      lastS = firstS;
    }

    public @Nullable Long finding() {
      return finding;
    }

    public void storedAs(long id) {
      finding = id;
    }

    private boolean isEstablished() {
      return finding != null
          || (frames >= FRAMES_TO_ESTABLISH && lastS - firstS >= TIME_TO_ESTABLISH_S);
    }
  }

  private record Bounds(List<DoubleSummaryStatistics> axes) {
    static final Bounds EMPTY = new Bounds(List.of());

    static Bounds of(List<Vector3D> points) {
      return points.isEmpty()
          ? EMPTY
          : new Bounds(
              IntStream.range(0, 3)
                  .mapToObj(
                      axis ->
                          points.stream()
                              .mapToDouble(point -> point.toArray()[axis])
                              .summaryStatistics())
                  .toList());
    }

    Stream<Vector3D> corners() {
      return axes.isEmpty()
          ? Stream.empty()
          : Stream.<ToDoubleFunction<DoubleSummaryStatistics>>of(
                  DoubleSummaryStatistics::getMin, DoubleSummaryStatistics::getMax)
              .map(end -> new Vector3D(axes.stream().mapToDouble(end).toArray()));
    }

    Bounds with(Bounds other) {
      return of(Stream.concat(corners(), other.corners()).toList());
    }

    boolean touches(Bounds other, double margin) {
      return !axes.isEmpty()
          && !other.axes.isEmpty()
          && IntStream.range(0, 3)
              .allMatch(
                  axis ->
                      axes.get(axis).getMin() - margin <= other.axes.get(axis).getMax()
                          && other.axes.get(axis).getMin() - margin <= axes.get(axis).getMax());
    }
  }

  public List<News> see(double timeS, List<Sighting> sightings, @Nullable Vantage vantage) {
    tracks.removeIf(
        track ->
            timeS - track.lastS
                > (!track.isEstablished()
                    ? FORGET_GLIMPSE_S
                    : track.onWall.equals(Bounds.EMPTY)
                        ? FORGET_PICTURE_S
                        : Double.POSITIVE_INFINITY));
    List<News> news = new ArrayList<>();
    for (Sighting sighting : sightings) {
      Track track = follow(timeS, sighting, vantage);
      if (track.isEstablished()
          && sighting.merit > BETTER_BY * track.bestMerit
          && timeS - track.reportedS >= BETWEEN_PICTURES_S) {
        track.bestMerit = sighting.merit;
        track.reportedS = timeS;
        news.add(new News(track, sighting));
      }
    }
    return news;
  }

  /** The track that a sighting belongs to, which is new if it touches none. */
  public Track follow(double timeS, Sighting sighting, @Nullable Vantage vantage) {
    Spot from = sighting.topLeft;
    Spot to = sighting.bottomRight;
    List<Spot> corners =
        List.of(from, to, new Spot(from.across(), to.down()), new Spot(to.across(), from.down()));
    Bounds inPicture =
        Bounds.of(
            corners.stream().map(spot -> new Vector3D(spot.across(), spot.down(), 0)).toList());
    Bounds onWall =
        vantage == null || !vantage.positioned()
            ? Bounds.EMPTY
            : Bounds.of(corners.stream().flatMap(spot -> vantage.onFace(spot).stream()).toList());
    List<Track> touched =
        tracks.stream()
            .filter(track -> touches(track, timeS, inPicture, onWall))
            .sorted(Comparator.comparing(track -> !track.isEstablished()))
            .toList();
    Track track = touched.isEmpty() ? new Track(timeS) : touched.get(0);
    touched.stream().skip(1).filter(other -> !other.isEstablished()).forEach(tracks::remove);
    if (touched.isEmpty()) {
      tracks.add(track);
    }
    track.onWall = track.onWall.with(onWall);
    // A mission's target is looked up in the frame that it was picked in, which is long past.
    if (timeS >= track.lastS) {
      boolean sameFrame = track.frames > 0 && track.lastS == timeS;
      track.frames += sameFrame ? 0 : 1;
      track.inPicture = sameFrame ? track.inPicture.with(inPicture) : inPicture;
      track.lastS = timeS;
    }
    return track;
  }

  /**
   * Places on the wall decide where both are known, as another crack may since have come into view.
   */
  private static boolean touches(Track track, double timeS, Bounds inPicture, Bounds onWall) {
    boolean placed = !onWall.equals(Bounds.EMPTY) && !track.onWall.equals(Bounds.EMPTY);
    return track.onWall.touches(onWall, WALL_MARGIN_M)
        || (timeS - track.lastS < (placed ? FORGET_GLIMPSE_S : FORGET_PICTURE_S)
            && track.inPicture.touches(inPicture, PICTURE_MARGIN));
  }
}
