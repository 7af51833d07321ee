package dev.wrasse.core.fouling;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Mean cover in six-hour steps since the last cleaning, for the last two weeks. */
public record Trend(List<Step> steps) {
  public static final Trend EMPTY = new Trend(List.of());

  private static final double STEP_S = 6 * 3600;
  private static final int KEPT_STEPS = 56;
  private static final int MIN_STEPS = 4;

  /** The means in one step: the rotor's first, then each blade's if they were all seen. */
  public record Step(long index, int count, List<Double> percents) {}

  Trend with(double serviceS, Assessment assessment) {
    long index = (long) (serviceS / STEP_S);
    List<Double> percents = new ArrayList<>(List.of(assessment.rotor().percent()));
    if (assessment.sawEveryBlade()) {
      assessment.blades().forEach(blade -> percents.add(requireNonNull(blade.cover()).percent()));
    }
    List<Step> kept =
        new ArrayList<>(steps.stream().filter(step -> step.index > index - KEPT_STEPS).toList());
    Step open =
        kept.isEmpty() || kept.get(kept.size() - 1).index != index
            ? null
            : kept.remove(kept.size() - 1);
    if (open == null || open.percents.size() < percents.size()) {
      kept.add(new Step(index, 1, percents));
    } else if (open.percents.size() > percents.size()) {
      kept.add(open);
    } else {
      kept.add(
          new Step(
              index,
              open.count + 1,
              IntStream.range(0, percents.size())
                  .mapToObj(
                      i -> (open.count * open.percents.get(i) + percents.get(i)) / (open.count + 1))
                  .toList()));
    }
    return new Trend(kept);
  }

  /**
   * The median slope between pairs of steps, which a bad day does not move. Series 0 is the rotor
   * and the rest are blades by number. Null until there is a day of history.
   */
  public @Nullable Double pointsPerDay(int series) {
    List<Step> known = steps.stream().filter(step -> series < step.percents.size()).toList();
    if (known.size() < MIN_STEPS) {
      return null;
    }
    double[] slopes =
        known.stream()
            .flatMapToDouble(
                from ->
                    known.stream()
                        .filter(to -> to.index > from.index)
                        .mapToDouble(
                            to ->
                                (to.percents.get(series) - from.percents.get(series))
                                    / (to.index - from.index)))
            .sorted()
            .toArray();
    return slopes[slopes.length / 2] * 86_400 / STEP_S;
  }
}
