package dev.wrasse.core.fouling;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cover over many turns.
 *
 * @param blades clockwise in the picture from blade 1; empty if blades could not be told apart
 */
public record Assessment(Cover rotor, List<Blade> blades, Identity identity, int frames)
    implements Verdict {
  /**
   * One blade. A blade that was never in view has no cover.
   *
   * @param profilePercent the cover of each fifth from root to tip; null where unseen
   * @param seenShare of its length; null if the tip is out of view and its radius is not set
   */
  public record Blade(
      @Nullable Cover cover, List<@Nullable Double> profilePercent, @Nullable Double seenShare) {}

  /** How far the blade numbers can be trusted. */
  public enum Identity {
    /** From the azimuth register: blade 1 is the turbine's blade 1. */
    AZIMUTH,
    /** Followed without a break since the last assessment. */
    TRACKED,
    /** Lost, and found again by the pattern of fouling. */
    MATCHED,
    /** Lost: the numbers may differ from the last assessment's. */
    LOST,
    /** Blades could not be told apart. */
    NONE
  }

  /** Counted from 1. */
  public Optional<Integer> worstBlade() {
    return IntStream.range(0, blades.size())
        .boxed()
        .filter(index -> percentOf(index) != null)
        .max(Comparator.comparing(index -> requireNonNull(percentOf(index))))
        .map(index -> index + 1);
  }

  /** What drives the flag: the worst blade, or the whole rotor if blades are not told apart. */
  public double worstPercent() {
    return worstBlade().map(number -> percentOf(number - 1)).orElse(rotor.percent());
  }

  public boolean sawEveryBlade() {
    return !blades.isEmpty() && blades.stream().allMatch(blade -> blade.cover != null);
  }

  public @Nullable Double percentOf(int index) {
    Cover cover = index < blades.size() ? blades.get(index).cover : null;
    return cover == null ? null : cover.percent();
  }
}
