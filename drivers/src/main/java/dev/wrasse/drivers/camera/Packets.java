package dev.wrasse.drivers.camera;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;

/** One source's compressed video, a frame to a packet. */
interface Packets extends AutoCloseable {
  /** Any wait ends with an exception once {@code giveUp} is true. */
  static Packets of(VideoSource source, BooleanSupplier giveUp) throws IOException {
    Ffmpeg.silence();
    return source instanceof VideoSource.Rtp rtp
        ? new RtpReceiver(rtp, giveUp)
        : new Demuxer((VideoSource.Demuxed) source, giveUp);
  }

  /** The codec, and the clock that packets are stamped by. */
  AVStream stream();

  boolean isStill();

  /** Fills the packet with the next piece of video; false at the end. */
  boolean read(AVPacket packet) throws IOException;

  @Override
  void close();
}
