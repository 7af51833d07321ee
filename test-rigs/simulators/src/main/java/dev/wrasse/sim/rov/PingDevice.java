package dev.wrasse.sim.rov;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wrasse.core.geometry.Pose;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A Ping1D or Ping360, as bytes in and bytes out, so that it can sit behind UDP or a serial port.
 */
public final class PingDevice {
  private static final double SOUND_MPS = 1480;
  private static final int FORWARD_GRAD = 200;

  private final Surroundings surroundings;
  private final Supplier<Pose> vehicle;

  public PingDevice(Surroundings surroundings, Supplier<Pose> vehicle) {
    this.surroundings = surroundings;
    this.vehicle = vehicle;
  }

  /** The replies to whole requests, one after another; other bytes are skipped. */
  public byte[] answer(byte[] requests) {
    ByteBuffer in = ByteBuffer.wrap(requests).order(ByteOrder.LITTLE_ENDIAN);
    ByteArrayOutputStream replies = new ByteArrayOutputStream();
    for (int at = 0; at + 12 <= requests.length; at++) {
      if (requests[at] != 'B'
          || requests[at + 1] != 'R'
          || at + 10 + in.getShort(at + 2) > requests.length) {
        continue;
      }
      if (in.getShort(at + 4) == 6 && in.getShort(at + 8) == 1212) {
        replies.writeBytes(distance());
      } else if (in.getShort(at + 4) == 2601) {
        replies.writeBytes(scanLine(in.slice(at + 8, 12).order(ByteOrder.LITTLE_ENDIAN)));
      }
    }
    return replies.toByteArray();
  }

  private byte[] distance() {
    double rangeM = surroundings.forwardRangeM(vehicle.get());
    boolean heard = rangeM < 30;
    return sealed(
        header(1212, 24)
            .putInt(heard ? (int) (1000 * rangeM) : 30_000)
            .putShort((short) (heard ? 100 : 0)));
  }

  private byte[] scanLine(ByteBuffer settings) {
    short samples = settings.getShort(10);
    double metresPerSample = settings.getShort(6) * 25e-9 * SOUND_MPS / 2;
    double rangeM =
        surroundings.scannedRangeM(
            vehicle.get(), (settings.getShort(2) - FORWARD_GRAD) * Math.PI / 200);
    ByteBuffer reply = header(2300, 14 + samples).put(settings).putShort(samples);
    for (int sample = 0; sample < samples; sample++) {
      double atM = sample * metresPerSample;
      boolean ringing = atM < 0.3;
      reply.put(
          (byte)
              (ringing ? 250 : atM >= rangeM && atM < rangeM + 0.1 ? 220 : 20 + sample * 37 % 30));
    }
    return sealed(reply);
  }

  private static ByteBuffer header(int id, int payloadBytes) {
    return ByteBuffer.allocate(10 + payloadBytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put("BR".getBytes(US_ASCII))
        .putShort((short) payloadBytes)
        .putShort((short) id)
        .putShort((short) 1);
  }

  private static byte[] sealed(ByteBuffer frame) {
    int sum = IntStream.range(0, frame.capacity()).map(i -> Byte.toUnsignedInt(frame.get(i))).sum();
    byte[] bytes = new byte[frame.capacity()];
    frame.putShort(frame.capacity() - 2, (short) sum).get(0, bytes);
    return bytes;
  }
}
