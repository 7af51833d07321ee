package dev.wrasse.drivers.camera;

import dev.wrasse.core.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Where video comes from. */
public sealed interface VideoSource {
  /** The URL, demuxer (empty to probe) and options that FFmpeg is given. */
  record Opening(String url, String demuxer, Map<String, String> options) {}

  /** A source that FFmpeg opens. */
  sealed interface Demuxed extends VideoSource {
    Opening opening();
  }

  /** A name that is safe to log: it holds no password. */
  String name();

  /** Reads {@code udp://HOST:PORT}, {@code rtsp://...}, {@code /dev/videoN} or a file's path. */
  static VideoSource parse(String text) {
    if (text.startsWith("/dev/video") || text.startsWith("/dev/v4l/")) {
      return new V4l2(text);
    }
    if (!text.contains("://")) {
      return new Recording(Path.of(text));
    }
    URI uri;
    try {
      uri = new URI(text);
    } catch (URISyntaxException e) {
      throw new BadInputException("the camera address is malformed: " + e.getReason(), e);
    }
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    if (scheme.equals("rtsp") && uri.getHost() != null) {
      return new Rtsp(uri);
    }
    if (Set.of("udp", "rtp").contains(scheme)
        && uri.getHost() != null
        && uri.getPort() > 0
        && uri.getPort() < 65535) {
      return new Rtp(uri.getHost(), uri.getPort());
    }
    throw new BadInputException(
        "a camera is udp://HOST:PORT, rtsp://HOST/PATH, /dev/videoN or a file");
  }

  /** A picture or video file. */
  record Recording(Path file) implements Demuxed {
    // Leaves out playlists, which could name other files or hosts, and FFmpeg's rendering of text.
    private static final String CONTAINERS =
        "mov,matroska,avi,mpegts,mpeg,flv,asf,h264,hevc,mjpeg,image2,jpeg_pipe,png_pipe,bmp_pipe,tiff_pipe,webp_pipe,ppm_pipe,pgm_pipe";

    @Override
    public Opening opening() {
      return new Opening(
          "file:" + file,
          "",
          Map.of(
              "protocol_whitelist",
              "file",
              "format_whitelist",
              CONTAINERS,
              "pattern_type",
              "none"));
    }

    @Override
    public String name() {
      return file.toString();
    }
  }

  /** H.264 over RTP as BlueOS sends it, received on one of this computer's addresses. */
  record Rtp(String localHost, int port) implements VideoSource {

    @Override
    public String name() {
      return "udp://" + localHost + ":" + port;
    }
  }

  /**
   * An RTSP stream, carried over TCP so that a poor tether delays frames but does not smear them.
   */
  record Rtsp(URI uri) implements Demuxed {
    @Override
    public Opening opening() {
      return new Opening(
          uri.toString(), "rtsp", Map.of("rtsp_transport", "tcp", "allowed_media_types", "video"));
    }

    @Override
    public String name() {
      return "rtsp://"
          + uri.getHost()
          + (uri.getPort() > 0 ? ":" + uri.getPort() : "")
          + uri.getPath();
    }
  }

  /** A USB or CSI camera, in the format that it is set to. */
  record V4l2(String device) implements Demuxed {
    @Override
    public Opening opening() {
      return new Opening(device, "video4linux2", Map.of());
    }

    @Override
    public String name() {
      return device;
    }
  }
}
