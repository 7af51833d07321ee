package dev.wrasse.core.viewpoints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.LinearObjectiveFunction;
import org.hipparchus.optim.linear.NonNegativeConstraint;
import org.hipparchus.optim.linear.Relationship;
import org.hipparchus.optim.linear.SimplexSolver;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.junit.jupiter.api.Test;

class DistributionTest {
  @Test
  void anOpenArcIsSpacedEvenly() {
    for (int views = 3; views <= 15; views++) {
      List<Double> azimuthsDeg = Distribution.over(List.of(new Sector(30, 150)), views);
      for (int i = 0; i < views; i++) {
        assertThat(azimuthsDeg.get(i)).isCloseTo(30 + 120.0 * i / (views - 1), within(1e-6));
      }
    }
  }

  /**
   * With each point's sector chosen, Eq. 19a is a linear programme, which gives the true optimum.
   */
  @Test
  void aBlockedSectorCostsWithinHalfADegreeOfTheOptimum() {
    Random random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      int views = random.nextInt(3, 16);
      double blockedFromDeg = random.nextDouble(50, 100);
      Sector right = new Sector(30, blockedFromDeg);
      Sector left = new Sector(blockedFromDeg + random.nextDouble(5, 30), 150);

      double[] found =
          Distribution.over(List.of(right, left), views).stream()
              .mapToDouble(Double::doubleValue)
              .toArray();

      assertThat(found).isSorted();
      assertThat(Arrays.stream(found))
          .allMatch(deg -> deg <= right.toDeg() || deg >= left.fromDeg());
      double optimum =
          IntStream.range(1, views)
              .mapToDouble(onRight -> optimum(views, onRight, right, left))
              .min()
              .orElseThrow();
      assertThat(Distribution.cost(found))
          .as("trial %d", trial)
          .isBetween(optimum - 1e-4, optimum + 0.5);
    }
  }

  // The unknowns are the azimuths, then the size of each bend, then the least spacing.
  private static double optimum(int views, int onRight, Sector right, Sector left) {
    int least = 2 * views;
    List<LinearConstraint> limits = new ArrayList<>();
    double[] cost = new double[least + 1];
    cost[least] = -0.5;
    for (int i = 0; i < views; i++) {
      Sector home = i < onRight ? right : left;
      limits.add(
          new LinearConstraint(
              row(least, Map.of(i, 1)),
              Relationship.GEQ,
              i == views - 1 ? home.toDeg() : home.fromDeg()));
      limits.add(
          new LinearConstraint(
              row(least, Map.of(i, 1)), Relationship.LEQ, i == 0 ? home.fromDeg() : home.toDeg()));
      if (i > 0) {
        limits.add(
            new LinearConstraint(
                row(least, Map.of(i, 1, i - 1, -1, least, -1)), Relationship.GEQ, 0));
      }
      if (i > 1) {
        cost[views + i] = 0.5;
        limits.add(
            new LinearConstraint(
                row(least, Map.of(views + i, 1, i, 1, i - 1, -2, i - 2, 1)), Relationship.GEQ, 0));
        limits.add(
            new LinearConstraint(
                row(least, Map.of(views + i, 1, i, -1, i - 1, 2, i - 2, -1)), Relationship.GEQ, 0));
      }
    }
    return new SimplexSolver()
        .optimize(
            new LinearObjectiveFunction(cost, 0.5 * 120 / (views - 1)),
            new LinearConstraintSet(limits),
            GoalType.MINIMIZE,
            new NonNegativeConstraint(true))
        .getValue();
  }

  private static double[] row(int last, Map<Integer, Integer> terms) {
    return IntStream.rangeClosed(0, last).mapToDouble(i -> terms.getOrDefault(i, 0)).toArray();
  }

  @Test
  void thePapersFixedStepLeavesTheArcOrReordersThePoints() {
    Random random = new Random(1);
    int broken = 0;
    for (int run = 0; run < 200; run++) {
      double[] azimuthsRad = random.doubles(9, 0, Math.PI).sorted().toArray();
      boolean valid = true;
      for (int step = 0; step < 200 && valid; step++) {
        double[] before = azimuthsRad.clone();
        for (int i = 0; i < before.length; i++) {
          double[] nudged = before.clone();
          nudged[i] += 1e-7;
          azimuthsRad[i] -= 0.1 * (Distribution.cost(nudged) - Distribution.cost(before)) / 1e-7;
        }
        valid =
            azimuthsRad[0] >= 0
                && azimuthsRad[8] <= Math.PI
                && IntStream.range(0, 8).allMatch(i -> azimuthsRad[i] < azimuthsRad[i + 1]);
      }
      broken += valid ? 0 : 1;
    }
    assertThat(broken).isGreaterThan(180);
  }
}
