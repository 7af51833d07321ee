package dev.wrasse.core.mission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.vehicle.Stamped;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoystickButtonsTest {
  private final JoystickButtons buttons = new JoystickButtons(4, 5);
  private double nowS;

  private List<JoystickButtons.Press> hold(int bits, double seconds) {
    List<JoystickButtons.Press> presses = new ArrayList<>();
    for (double endS = nowS + seconds; nowS < endS; nowS += 0.05) {
      presses.add(buttons.read(new Stamped<>(nowS, bits), nowS));
    }
    return presses.stream().filter(press -> press != JoystickButtons.Press.NONE).toList();
  }

  @Test
  void onlyADeliberateHoldStartsAndOnlyOnce() {
    assertThat(hold(1 << 4, 5)).as("stuck down from the start").isEmpty();
    hold(0, 1);
    assertThat(hold(1 << 4, 0.5)).as("a brush").isEmpty();
    hold(0, 1);
    assertThat(hold(1 << 4, 5)).containsExactly(JoystickButtons.Press.START);
  }

  @Test
  void abortActsAtOnceAndOutranksStart() {
    hold(0, 1);
    assertThat(hold(1 << 4 | 1 << 5, 2)).containsOnly(JoystickButtons.Press.ABORT);
  }
}
