package dev.wrasse.drivers.camera;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RtpFramesTest {
  private static final HexFormat HEX = HexFormat.of();

  private final List<RtpFrames.Frame> frames = new ArrayList<>();
  private final RtpFrames receiver = new RtpFrames(frames::add);

  private static byte[] packet(
      int sender, int sequence, int timestamp, boolean marker, String payload) {
    return ByteBuffer.allocate(12 + payload.length() / 2)
        .put((byte) 0x80)
        .put((byte) (marker ? 0xE0 : 0x60))
        .putShort((short) sequence)
        .putInt(timestamp)
        .putInt(sender)
        .put(HEX.parseHex(payload))
        .array();
  }

  private void send(int sequence, int timestamp, boolean marker, String payload) {
    receiver.accept(packet(7, sequence, timestamp, marker, payload));
  }

  /** With a bar for each start code. */
  private List<String> received() {
    return frames.stream()
        .map(frame -> HEX.formatHex(frame.bytes()).replace("00000001", "|"))
        .toList();
  }

  @Test
  void aFrameIsReadyAtItsMarkerAcrossWrapsOfBothCounters() {
    send(65_534, -1800, false, "78000267aa000268bb");
    send(65_535, -1800, false, "7c8588");
    assertThat(frames).isEmpty();
    send(0, -1800, true, "7c4599");
    assertThat(received()).containsExactly("|67aa|68bb|658899");
    send(1, 1800, true, "4188");
    assertThat(frames).extracting(RtpFrames.Frame::key).containsExactly(true, false);
    assertThat(frames).extracting(RtpFrames.Frame::ticks).containsExactly(0L, 3600L);
  }

  @Test
  void shuffledAndRepeatedPacketsGiveTheSameFrame() {
    Random random = new Random(1);
    send(0, 0, true, "4188");
    for (int frame = 1; frame <= 200; frame++) {
      List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, random.nextInt(4)));
      Collections.shuffle(order, random);
      for (int part : order) {
        send(
            4 * frame - 3 + part,
            3600 * frame,
            part == 3,
            List.of("5c8188", "5c0111", "5c0122", "5c4133").get(part));
      }
    }
    assertThat(received().subList(1, frames.size())).hasSize(200).containsOnly("|4188112233");
  }

  @Test
  void aLostFragmentEndsItsUnitAndDelaysOnlyItsOwnFrame() {
    send(1, 0, false, "5c8188");
    send(3, 0, false, "5c4133");
    send(4, 0, true, "4122");
    assertThat(frames).isEmpty();
    send(5, 3600, true, "4199");
    assertThat(received()).containsExactly("|4188|4122", "|4199");
  }

  @Test
  void aSenderThatMarksEverySliceOrNoneGivesWholeFrames() {
    for (int frame = 0; frame < 6; frame++) {
      send(2 * frame, 3600 * frame, frame < 4, "4188");
      send(2 * frame + 1, 3600 * frame, frame < 4, "4122");
    }
    assertThat(received()).endsWith("|4188|4122", "|4188|4122", "|4188|4122");
  }

  @Test
  void aRestartedSenderIsFollowedAtOnce() {
    send(5000, 0, true, "4181");
    send(10, 900_000, true, "4182");
    receiver.accept(packet(8, 5, 77, true, "4183"));
    assertThat(received()).containsExactly("|4181", "|4182", "|4183");
  }

  @Test
  void contributorsExtensionsAndPaddingAreNotVideo() {
    byte[] bytes = packet(7, 1, 0, true, "11111111" + "bede0001" + "22222222" + "4188" + "000003");
    bytes[0] = (byte) 0xB1;
    receiver.accept(bytes);
    assertThat(received()).containsExactly("|4188");
  }

  @Test
  void noiseCrashesNothingAndTheStreamGoesOn() {
    Random random = new Random(2);
    for (int sequence = 0; sequence < 50_000; sequence++) {
      byte[] bytes =
          packet(
              7,
              sequence,
              sequence / 3,
              random.nextBoolean(),
              List.of("78000267aa000268bb", "7c8588", "7c4599").get(sequence % 3));
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      receiver.accept(
          Arrays.copyOf(
              bytes, random.nextInt(4) == 0 ? random.nextInt(bytes.length) : bytes.length));
    }
    receiver.accept(packet(9, 1, 0, true, "4188"));
    receiver.accept(packet(9, 2, 3600, true, "4199"));
    assertThat(received()).contains("|4188");
  }
}
