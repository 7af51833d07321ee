package dev.wrasse.scenes.dam;

import dev.wrasse.scenes.Canvas;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Swatch;
import dev.wrasse.scenes.Texture;
import dev.wrasse.scenes.Textures;

/** The bare face of a wall: cement, sand, aggregate, relief, brush marks and stains. */
public final class Concrete {
  private final Rgb cement;
  private final Rgb stainColour;
  private final Layer mottle;
  private final Layer sand;
  private final Layer brushing;
  private final Layer relief;
  private final Layer stones;
  private final Layer seams;
  private final Layer stains;
  private final float stoneTint;
  private final float stainThreshold;
  private final float stainSharpness;
  private final float reliefStepM;

  private record Layer(Swatch pattern, float strength) {
    float at(float uM, float vM) {
      return strength == 0 ? 0 : strength * pattern.at(uM, vM);
    }
  }

  /**
   * Draws a face whose finest detail is about {@code grainM} across.
   *
   * @param roughness 1 for a weathered face, and less for one as smooth as its formwork left it
   */
  public Concrete(Dice dice, Textures textures, float grainM, float roughness) {
    float hue = dice.chance(0.7) ? dice.between(0.02, 0.17) : dice.between(0, 1);
    cement =
        Rgb.hsv(
            hue,
            dice.chance(0.12) ? dice.between(0.3, 0.75) : dice.between(0, 0.25),
            dice.between(0.4, 0.75));
    stainColour =
        dice.chance(0.3)
            ? cement.towards(Rgb.grey(1), 0.5f)
            : Rgb.hsv(dice.between(0.03, 0.35), dice.between(0, 0.6), dice.between(0.12, 0.5));
    mottle =
        new Layer(
            textures.clouds().lay(dice, grainM * dice.scale(0.7, 6)), dice.between(0.01, 0.11));
    sand =
        new Layer(
            textures.white().lay(dice, grainM * dice.scale(0.8, 3.5)),
            roughness * dice.scale(0.012, 0.2));
    brushing =
        new Layer(
            textures
                .rough()
                .lay(dice, grainM * dice.scale(0.8, 4), dice.scale(6, 60), dice.angleRad()),
            roughness * dice.sometimes(0.3, 0.14));
    reliefStepM = grainM * dice.scale(0.9, 4);
    relief =
        new Layer(textures.rough().lay(dice, reliefStepM), roughness * dice.sometimes(0.6, 0.16));
    Swatch mosaic =
        textures
            .stones()
            .lay(dice, grainM * dice.scale(0.35, 2.4), dice.between(1, 1.5), dice.angleRad());
    stones = new Layer(mosaic, roughness * roughness * dice.sometimes(0.35, 0.24));
    seams = new Layer(mosaic.with(textures.seams()), stones.strength() * dice.between(0, 1));
    stoneTint = dice.between(0, 0.4);
    Texture blotches = dice.chance(0.5) ? textures.clouds() : textures.rough();
    stains =
        new Layer(
            blotches.lay(
                dice,
                grainM * dice.scale(0.7, 5),
                dice.chance(0.3) ? dice.between(2, 10) : 1,
                (float) Math.PI / 2),
            dice.sometimes(0.65, 0.8));
    stainThreshold = dice.between(0.3, 1.9);
    stainSharpness = dice.scale(0.5, 6);
  }

  Rgb colour() {
    return cement;
  }

  void paint(Canvas canvas, int pixel, float uM, float vM) {
    // Bending the mosaic keeps the stones from looking like polygons.
    float sandy = sand.pattern().at(uM, vM);
    float bentU = uM + 0.3f * reliefStepM * sandy;
    float stone = stones.at(bentU, vM);
    float gain =
        Math.max(
            0.08f,
            1
                + mottle.at(uM, vM)
                + sand.strength() * sandy
                + brushing.at(uM, vM)
                + stone
                + seams.at(bentU, vM)
                + relief.at(uM, vM)
                - relief.at(uM + reliefStepM, vM + reliefStepM));
    float warmth = stoneTint * stone;
    canvas.blend(
        pixel,
        cement.red() * (gain + warmth),
        cement.green() * gain,
        cement.blue() * (gain - warmth),
        1);
    if (stains.strength() > 0) {
      float soaked = Shading.unit((stains.pattern().at(uM, vM) - stainThreshold) * stainSharpness);
      canvas.blend(pixel, stainColour, gain, stains.strength() * soaked);
    }
  }
}
