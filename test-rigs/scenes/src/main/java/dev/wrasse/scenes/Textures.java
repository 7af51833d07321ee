package dev.wrasse.scenes;

/**
 * The tiles that one split's surfaces are made from.
 *
 * @param white independent values
 * @param clouds fractal noise, mostly coarse
 * @param rough fractal noise with much fine detail
 * @param stones a mosaic of cells about 8 texels wide, each of one shade
 * @param seams the same mosaic: high inside a cell, low at its border
 */
public record Textures(
    Texture white, Texture clouds, Texture rough, Texture stones, Texture seams) {
  private static final int SIDE = Texture.SIDE;
  private static final int CELL = 8;

  static Textures draw(Dice dice) {
    float[] noise = new float[SIDE * SIDE];
    for (int i = 0; i < noise.length; i++) {
      noise[i] = dice.normal(1);
    }
    Texture white = new Texture(noise);
    float[] stones = new float[SIDE * SIDE];
    float[] seams = new float[SIDE * SIDE];
    mosaic(white, stones, seams);
    return new Textures(
        white, fractal(dice, 0.9), fractal(dice, 0.25), new Texture(stones), new Texture(seams));
  }

  private static Texture fractal(Dice dice, double slope) {
    float[] sum = new float[SIDE * SIDE];
    for (int step = 1; step <= 64; step *= 2) {
      int knots = SIDE / step;
      float[] lattice = new float[knots * knots];
      for (int i = 0; i < lattice.length; i++) {
        lattice[i] = dice.normal(Math.pow(step, slope));
      }
      for (int y = 0; y < SIDE; y++) {
        int upper = y / step * knots;
        int lower = (y / step + 1) % knots * knots;
        float down = ease(y % step / (float) step);
        for (int x = 0; x < SIDE; x++) {
          int left = x / step;
          int right = (left + 1) % knots;
          float across = ease(x % step / (float) step);
          sum[y * SIDE + x] +=
              (1 - down) * ((1 - across) * lattice[upper + left] + across * lattice[upper + right])
                  + down * ((1 - across) * lattice[lower + left] + across * lattice[lower + right]);
        }
      }
    }
    return new Texture(sum);
  }

  private static float ease(float t) {
    return t * t * (3 - 2 * t);
  }

  private static void mosaic(Texture white, float[] stones, float[] seams) {
    int cells = SIDE / CELL;
    for (int i = 0; i < stones.length; i++) {
      int x = i % SIDE;
      int y = i / SIDE;
      float nearest = Float.MAX_VALUE;
      float second = Float.MAX_VALUE;
      for (int row = y / CELL - 1; row <= y / CELL + 1; row++) {
        for (int column = x / CELL - 1; column <= x / CELL + 1; column++) {
          int cell = 3 * (Math.floorMod(row, cells) * cells + Math.floorMod(column, cells));
          float dx = x - CELL * (column + Shading.unit(0.5f + 0.3f * white.at(cell)));
          float dy = y - CELL * (row + Shading.unit(0.5f + 0.3f * white.at(cell + 1)));
          float distance = (float) Math.sqrt(dx * dx + dy * dy);
          second = Math.min(second, Math.max(nearest, distance));
          if (distance < nearest) {
            nearest = distance;
            stones[i] = white.at(cell + 2);
          }
        }
      }
      seams[i] = Math.min(second - nearest, 2.5f);
    }
  }
}
