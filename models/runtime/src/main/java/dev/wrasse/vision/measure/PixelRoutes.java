package dev.wrasse.vision.measure;

import dev.wrasse.core.picture.Mask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Cheapest paths through a mask. They keep to the middle of a crack, and cross gaps only if they
 * must.
 */
final class PixelRoutes {
  private static final float GAP_COST = 4;

  private final Mask passable;
  private final Mask halfWidths;
  private final float[] cost;
  private final float[] lengthPx;
  private final int[] cameFrom;

  PixelRoutes(Mask passable, Mask halfWidths) {
    this.passable = passable;
    this.halfWidths = halfWidths;
    cost = new float[passable.size().pixels()];
    lengthPx = new float[cost.length];
    cameFrom = new int[cost.length];
    Arrays.fill(cost, Float.POSITIVE_INFINITY);
  }

  /**
   * From the crack pixel that lies furthest along the crack from any of {@code starts}, back to one
   * of them.
   */
  List<Integer> toFarthest(List<Integer> starts) {
    record Visit(float cost, int pixel) {}
    PriorityQueue<Visit> queue = new PriorityQueue<>(Comparator.comparingDouble(Visit::cost));
    for (int start : starts) {
      cost[start] = 0;
      lengthPx[start] = 0;
      cameFrom[start] = -1;
      queue.add(new Visit(0, start));
    }
    List<Integer> reached = new ArrayList<>();
    int farthest = starts.get(0);
    int width = passable.size().width();
    for (Visit visit = queue.poll(); visit != null; visit = queue.poll()) {
      int pixel = visit.pixel;
      if (visit.cost > cost[pixel]) {
        continue;
      }
      reached.add(pixel);
      farthest =
          halfWidths.values()[pixel] != 0 && lengthPx[pixel] > lengthPx[farthest]
              ? pixel
              : farthest;
      for (int neighbour = 0; neighbour < 9; neighbour++) {
        int x = pixel % width + neighbour % 3 - 1;
        int y = pixel / width + neighbour / 3 - 1;
        if (x < 0
            || y < 0
            || x >= width
            || y >= passable.size().height()
            || passable.at(x, y) == 0) {
          continue;
        }
        int inset = halfWidths.at(x, y);
        float stepPx = neighbour % 2 == 0 ? (float) Math.sqrt(2) : 1;
        float total = visit.cost + stepPx * (inset == 0 ? GAP_COST : 1f / (inset * inset));
        int next = y * width + x;
        if (total < cost[next]) {
          cost[next] = total;
          lengthPx[next] = lengthPx[pixel] + stepPx;
          cameFrom[next] = pixel;
          queue.add(new Visit(total, next));
        }
      }
    }
    reached.forEach(pixel -> cost[pixel] = Float.POSITIVE_INFINITY);
    return IntStream.iterate(farthest, pixel -> pixel >= 0, pixel -> cameFrom[pixel])
        .boxed()
        .toList();
  }
}
