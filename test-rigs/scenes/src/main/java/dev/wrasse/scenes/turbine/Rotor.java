package dev.wrasse.scenes.turbine;

import dev.wrasse.core.picture.BladeClass;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.Rgb;
import dev.wrasse.scenes.Shading;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.Swatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rotor's shape, paint and fouling. Blade 0 points along angle 0; angles run clockwise. */
public final class Rotor {
  /** Nothing on a rotor reaches further from the axis. */
  static final float REACH = 1.08f;

  private static final float MAX_FRINGE = 0.05f;

  private final Outline outline;
  private final List<Optional<Attachment>> attachments = new ArrayList<>();
  private final float hubRadius;
  private final Rgb paint;
  private final Rgb hubPaint;
  private final Rgb tipPaint;
  private final float tipStart;
  private final float camber;
  private final float gloss;
  private final Swatch scuffs;
  private final float scuffing;

  /** The colour and class of one point. */
  record Surface(Rgb colour, byte classId) {}

  /** Draws a rotor with one blade for each amount of fouling, from 0 (clean) to 1 (overgrown). */
  public Rotor(Split split, Dice dice, List<Float> fouling) {
    outline = Outline.draw(dice, split);
    hubRadius = dice.between(0.08, 0.2);
    paint =
        Rgb.hsv(
            dice.between(0, 1),
            dice.chance(0.55) ? dice.between(0, 0.15) : dice.between(0.3, 0.9),
            dice.chance(0.85) ? dice.between(0.5, 0.95) : dice.between(0.12, 0.5));
    hubPaint =
        dice.chance(0.4)
            ? paint.times(dice.between(0.6, 1.1))
            : Rgb.hsv(dice.between(0, 1), dice.between(0, 0.6), dice.between(0.15, 0.9));
    tipPaint = Rgb.hsv(dice.between(0, 1), dice.between(0, 1), dice.between(0.2, 1));
    tipStart = dice.chance(0.15) ? dice.between(0.75, 0.92) : REACH;
    camber = dice.around(0.3);
    gloss = dice.sometimes(0.5, 0.35);
    scuffs = split.textures().clouds().lay(dice, dice.scale(0.004, 0.02));
    scuffing = dice.between(0, 0.07);
    for (float amount : fouling) {
      Dice own = new Dice(dice.seed());
      attachments.add(
          amount > 0
              ? Optional.of(Attachment.draw(own, split.textures(), amount))
              : Optional.empty());
    }
  }

  /** A rotor of two to four blades: clean, fouled on some blades, or fouled on all. */
  public static Rotor random(Split split, Dice dice) {
    float fouledShare = dice.oneOf(List.of(0f, 0.5f, 0.7f, 1f, 1f));
    List<Float> fouling = new ArrayList<>();
    for (int blade = dice.count(2, 4); blade > 0; blade--) {
      fouling.add(dice.chance(fouledShare) ? dice.between(0.05, 0.85) : 0);
    }
    return new Rotor(split, dice, fouling);
  }

  public int blades() {
    return attachments.size();
  }

  float hubRadius() {
    return hubRadius;
  }

  Surface hubAt(float radius) {
    float slope = radius / hubRadius;
    return new Surface(hubPaint.times(1.1f - 0.45f * slope * slope), BladeClass.SHAFT);
  }

  /** A point in one blade's own axes; null if it is open water. */
  @Nullable Surface bladeAt(int blade, float x, float y) {
    float halfChord = outline.halfChordAt(x);
    float offCentre = y - outline.centreAt(x);
    float beyondEdge = Math.max(Math.abs(offCentre) - halfChord, x - 1);
    if (beyondEdge > MAX_FRINGE || x < 0) {
      return null;
    }
    Optional<Attachment> attachment = attachments.get(blade);
    Rgb growth = attachment.isPresent() ? attachment.get().colourAt(x, y, beyondEdge) : null;
    if (growth != null) {
      return new Surface(growth, BladeClass.ATTACHMENT);
    }
    if (beyondEdge >= 0) {
      return null;
    }
    float across = offCentre / halfChord;
    float highlight = gloss * Shading.unit(1 - 3 * Math.abs(across - camber));
    float gain =
        1
            + camber * across
            - 0.15f * across * across
            + highlight
            + scuffing * scuffs.at(x + blade, y);
    return new Surface((x > tipStart ? tipPaint : paint).times(gain), BladeClass.BLADE);
  }
}
