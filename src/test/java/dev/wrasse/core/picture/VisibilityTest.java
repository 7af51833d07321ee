package dev.wrasse.core.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

class VisibilityTest {
  private static Visibility of(IntBinaryOperator level) {
    Random noise = new Random(1);
    Size size = new Size(320, 240);
    byte[] bgr = new byte[3 * size.pixels()];
    for (int i = 0; i < bgr.length; i++) {
      bgr[i] = (byte) (level.applyAsInt(i / 3 % 320, i / 3 / 320) + noise.nextInt(7));
    }
    return Visibility.of(new Picture(size, bgr));
  }

  @Test
  void noiseAndAGlowAreNotDetail() {
    assertThat(of((x, y) -> 5)).isEqualTo(Visibility.DARK);
    assertThat(of((x, y) -> 60 + x / 8)).isEqualTo(Visibility.MURKY);
    assertThat(of((x, y) -> Math.abs(x - y) < 20 ? 90 : 5)).isEqualTo(Visibility.CLEAR);
  }
}
