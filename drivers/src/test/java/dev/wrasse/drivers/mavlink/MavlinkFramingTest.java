package dev.wrasse.drivers.mavlink;

import static org.assertj.core.api.Assertions.assertThat;

import io.dronefleet.mavlink.common.Attitude;
import io.dronefleet.mavlink.protocol.MavlinkPacket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavlinkFramingTest {
  @TempDir Path folder;

  private static byte[] frame(int number) {
    return Frames.encode(number, new Envelope(1, 1, Attitude.builder().timeBootMs(number).build()));
  }

  @Test
  void everyGoodFrameArrivesAtOnceThroughNoiseAndStrayStartBytes() {
    Random random = new Random(1);
    List<Long> received = new ArrayList<>();
    MavlinkReceiver receiver =
        new MavlinkReceiver(
            packet -> received.add(((Attitude) Frames.decode(packet).message()).timeBootMs()));
    for (int number = 0; number < 3000; number++) {
      byte[] noise = new byte[random.nextInt(30)];
      random.nextBytes(noise);
      receiver.receive(
          ByteBuffer.wrap(
              List.of(
                      noise,
                      new byte[] {(byte) 0xFE, (byte) 0xFE},
                      new byte[] {(byte) 0xFD, (byte) 0xFF, 0},
                      Arrays.copyOf(frame(9), 7))
                  .get(number % 4)));
      byte[] frame = frame(number);
      int cut = random.nextInt(frame.length);
      receiver.receive(ByteBuffer.wrap(frame, 0, cut));
      receiver.receive(ByteBuffer.wrap(frame, cut, frame.length - cut));

      assertThat(received).hasSize(number + 1).last().isEqualTo((long) number);
    }
    byte[] trimmed =
        MavlinkPacket.createUnsignedMavlink2Packet(
                0, 1, 1, 30, Frames.infoOf(Attitude.class).crc(), new byte[] {42})
            .getRawBytes();
    receiver.receive(ByteBuffer.wrap(trimmed));
    assertThat(received).last().as("with trailing zeros trimmed").isEqualTo(42L);
  }

  @Test
  void aDamagedLogLosesOnlyItsDamagedFrames() throws IOException {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    for (int number = 0; number < 100; number++) {
      byte[] frame = frame(number);
      frame[number == 10 ? 1 : frame.length - 1] ^=
          (byte) (number == 10 || number == 50 ? 0x40 : 0);
      log.writeBytes(
          ByteBuffer.allocate(8).putLong(1_700_000_000_000_000L + 100_000L * number).array());
      log.writeBytes(frame);
    }

    assertThat(TlogSummary.of(Files.write(folder.resolve("a.tlog"), log.toByteArray())))
        .isEqualTo(new TlogSummary(new TreeMap<>(Map.of("ATTITUDE", 98L)), 2, 9.9));
  }
}
