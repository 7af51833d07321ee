package dev.wrasse.acceptance;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.Ticker;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.stream.Collectors;

/** Just enough RTSP to relay an RTP stream to one client at a time, interleaved over TCP. */
final class RtspServer implements Closeable {
  private static final String DESCRIPTION =
      "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=test\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n";

  private final ServerSocket server = new ServerSocket(0, 1, Loopback.HOST);
  private final DatagramSocket rtp;
  private final Ticker ticker = new Ticker();
  private volatile Socket playing;

  RtspServer(int rtpPort) throws IOException {
    rtp = new DatagramSocket(rtpPort, Loopback.HOST);
    ticker.every("rtsp", 0.01, timeS -> converse(server.accept()));
    ticker.every("relay", 0, timeS -> relay());
  }

  int port() {
    return server.getLocalPort();
  }

  private void converse(Socket client) throws IOException {
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
    String request = "";
    while (!request.startsWith("PLAY")) {
      request = lines.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
      if (request.isEmpty()) {
        return;
      }
      String body = request.startsWith("DESCRIBE") ? DESCRIPTION : "";
      String sequence = request.replaceFirst("(?s).*(CSeq: \\d+).*", "$1");
      client
          .getOutputStream()
          .write(
              ("RTSP/1.0 200 OK\r\n"
                      + sequence
                      + "\r\nSession: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\nContent-Length: "
                      + body.length()
                      + "\r\n\r\n"
                      + body)
                  .getBytes(US_ASCII));
    }
    playing = client;
  }

  private void relay() throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
    rtp.receive(packet);
    if (playing != null) {
      playing
          .getOutputStream()
          .write(
              ByteBuffer.allocate(4 + packet.getLength())
                  .put((byte) '$')
                  .put((byte) 0)
                  .putShort((short) packet.getLength())
                  .put(packet.getData(), 0, packet.getLength())
                  .array());
    }
  }

  void hangUp() throws IOException {
    playing.close();
  }

  @Override
  public void close() throws IOException {
    server.close();
    rtp.close();
    ticker.close();
  }
}
