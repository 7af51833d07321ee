package dev.wrasse.drivers.camera;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;

import dev.wrasse.drivers.Worker;
import dev.wrasse.drivers.link.Connection;
import dev.wrasse.drivers.link.UdpConnection;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.jspecify.annotations.Nullable;

/** Listens for H.264 over RTP. It sends nothing. */
final class RtpReceiver implements Packets {
  /** A second's worth. A decoder that falls further behind loses frames rather than time. */
  private static final int MAX_WAITING_FRAMES = 30;

  private final UdpConnection socket;
  private final BooleanSupplier giveUp;
  private final BlockingQueue<RtpFrames.Frame> ready = new ArrayBlockingQueue<>(MAX_WAITING_FRAMES);

  /**
   * Linux caps a socket's buffer at about 200 kB, which would overflow while a frame is decoded.
   */
  private final Worker listener;

  /** Only there to own the stream's description. */
  private final AVFormatContext format;

  RtpReceiver(VideoSource.Rtp source, BooleanSupplier giveUp) throws IOException {
    this.giveUp = giveUp;
    socket = new UdpConnection(new InetSocketAddress(source.localHost(), source.port()), true);
    format = avformat_alloc_context();
    AVStream stream = avformat_new_stream(format, null);
    stream.codecpar().codec_type(AVMEDIA_TYPE_VIDEO).codec_id(AV_CODEC_ID_H264);
    stream.time_base().num(1).den(RtpFrames.TICKS_PER_S);
    byte[] datagram = new byte[65_536];
    RtpFrames frames = new RtpFrames(ready::offer);
    listener =
        Worker.start("rtp", self -> frames.accept(Arrays.copyOf(datagram, socket.read(datagram))));
  }

  @Override
  public AVStream stream() {
    return format.streams(0);
  }

  @Override
  public boolean isStill() {
    return false;
  }

  @Override
  public boolean read(AVPacket packet) throws IOException {
    while (!giveUp.getAsBoolean()) {
      RtpFrames.Frame frame = next();
      if (frame != null) {
        av_packet_unref(packet);
        Ffmpeg.check(av_new_packet(packet, frame.bytes().length));
        packet
            .pts(frame.ticks())
            .dts(frame.ticks())
            .flags(frame.key() ? AV_PKT_FLAG_KEY : 0)
            .data()
            .put(frame.bytes());
        return true;
      }
    }
    throw new IOException("no video is arriving");
  }

  private RtpFrames.@Nullable Frame next() throws InterruptedIOException {
    try {
      return ready.poll(Connection.READ_TIMEOUT_MS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for video");
    }
  }

  @Override
  public void close() {
    listener.close();
    socket.close();
    avformat_free_context(format);
  }
}
