package dev.wrasse.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wrasse.core.geometry.Spot;
import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VisionTest {
  /** A three-bladed rotor of ordinary contrast: 170 on 80. */
  private static Picture rotor(double angleDeg) {
    Size size = new Size(480, 480);
    byte[] bgr = new byte[3 * size.pixels()];
    for (int i = 0; i < bgr.length; i++) {
      int x = i / 3 % 480 - 240;
      int y = i / 3 / 480 - 240;
      bgr[i] =
          (byte)
              (Math.hypot(x, y) < 220
                      && Math.abs(
                              Math.IEEEremainder(Math.toDegrees(Math.atan2(y, x)) - angleDeg, 120))
                          < 15
                  ? 170
                  : 80);
    }
    return new Picture(size, bgr);
  }

  @Test
  void thePapersThresholdIsBlindToSpeedAndOursIsNot() {
    List<Picture> neighbours = Stream.of(0, 5, 10, 36).map(VisionTest::rotor).toList();

    assertThat(neighbours)
        .extracting(other -> new EntropyWeighting(0.55, 4).weight(rotor(0), other))
        .containsOnly(0.5f);
    List<Float> weights =
        neighbours.stream().map(other -> EntropyWeighting.DEFAULT.weight(rotor(0), other)).toList();
    System.out.println("measured: entropy weights at 0, 5, 10 and 36 degrees " + weights);
    assertThat(weights)
        .startsWith(0.5f)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void eachNeighbourHasItsOwnWeightAndAMissingOneHasNone() {
    Map<String, Float> weights =
        ModelInput.fused(rotor(0), rotor(0), rotor(30), EntropyWeighting.DEFAULT).weights();

    assertThat(weights.get(ModelContract.NEXT_WEIGHT))
        .isLessThan(weights.get(ModelContract.PREVIOUS_WEIGHT));
    assertThat(ModelInput.fused(null, rotor(0), null, EntropyWeighting.DEFAULT).weights().values())
        .containsOnly(0f);
  }

  @Test
  void tilesCoverEveryPixelOnceAndAwayFromTheirInnerEdges() {
    for (int length = 1; length < 3000; length += 7) {
      int covered = 0;
      for (CrackSegmenter.Span span : CrackSegmenter.Span.covering(length, 352)) {
        assertThat(span.keepFrom())
            .isEqualTo(covered)
            .isGreaterThanOrEqualTo(covered == 0 ? 0 : span.start() + 32);
        assertThat(span.keepTo())
            .isLessThanOrEqualTo(span.start() + (span.keepTo() == length ? 352 : 320));
        covered = span.keepTo();
      }
      assertThat(covered).isEqualTo(length);
    }
  }

  @Test
  void aBrokenLineIsOneCrackAndASpeckIsNone() {
    Size size = new Size(200, 100);
    byte[] classes = new byte[size.pixels()];
    IntStream.range(50, 150)
        .filter(x -> x % 20 > 4)
        .forEach(x -> classes[20 * 200 + x] = CrackClass.CRACK);
    classes[80 * 200 + 10] = CrackClass.CRACK;
    byte[] sure = new byte[size.pixels()];
    Arrays.fill(sure, (byte) 255);

    assertThat(CrackRegion.findIn(new Segmentation(new Mask(size, classes), new Mask(size, sure))))
        .singleElement()
        .satisfies(
            region -> {
              assertThat(region.topLeft()).isEqualTo(new Spot(0.25, 0.2));
              assertThat(region.bottomRight()).isEqualTo(new Spot(0.75, 0.21));
            });
  }

  @Test
  void shippedModelsAreSmallAndKnowTheirTask() {
    for (Task task : Task.values()) {
      assertThat(task.modelFile("edge").toFile().length()).isLessThan(3_000_000);
      assertThat(task.modelFile("paper").toFile().length()).isLessThan(20_000_000);
    }
    assertThatThrownBy(() -> new OnnxModel(Task.CRACK, Task.BLADE.modelFile("edge")))
        .hasMessageContaining("is a blade model");
    assertThat(System.getProperty("ai.djl.offline")).isEqualTo("true");
  }
}
