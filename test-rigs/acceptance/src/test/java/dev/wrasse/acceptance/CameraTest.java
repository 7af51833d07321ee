package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wrasse.agent.Closer;
import dev.wrasse.core.picture.CameraHealth;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.drivers.camera.LiveCamera;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.drivers.camera.VideoDecoder;
import dev.wrasse.drivers.camera.VideoRecording;
import dev.wrasse.drivers.camera.VideoSource;
import dev.wrasse.scenes.Split;
import dev.wrasse.scenes.dam.WallSnapshots;
import dev.wrasse.sim.H264Writer;
import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.Ticker;
import dev.wrasse.vision.Pictures;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CameraTest {
  private static final Size SIZE = new Size(320, 240);
  private static final Picture WALL = WallSnapshots.draw(Split.TEST, 1, SIZE).picture();

  @TempDir Path folder;

  private final Closer closer = new Closer();
  private volatile boolean sending = true;
  private volatile boolean moving = true;

  @AfterEach
  void stop() {
    closer.close();
  }

  private int startSending() throws IOException {
    int port = Loopback.freeRtpPort();
    H264Writer video = closer.add(H264Writer.toRtp(port, SIZE, 20));
    Picture flat = new Picture(SIZE, new byte[3 * SIZE.pixels()]);
    closer
        .add(new Ticker())
        .every(
            "video",
            0.05,
            timeS -> {
              if (sending) {
                video.write(
                    moving ? Pictures.window(WALL, (int) (20 * timeS) % 50, 0, SIZE) : flat);
              }
            });
    return port;
  }

  private LiveCamera watch(String address) {
    return closer.add(
        new LiveCamera(VideoSource.parse(address), size -> new Size(160, 120)).start());
  }

  @Test
  void anRtpStreamIsLostWhenSilentFrozenWhenStillAndComesBackByItself() throws Exception {
    sending = false;
    LiveCamera camera = watch(Loopback.address("udp", startSending()));
    assertThat(camera.health()).isEqualTo(CameraHealth.LOST);
    sending = true;
    Suite.eventually(() -> camera.health() == CameraHealth.LIVE);
    assertThat(camera.still().get().picture().size()).isEqualTo(SIZE);

    sending = false;
    Suite.eventually(() -> MonotonicClock.nowS() - camera.latest().orElseThrow().timeS() > 1);
    assertThat(camera.health()).isEqualTo(CameraHealth.LOST);
    Thread.sleep(2000);
    sending = true;
    Suite.eventually(() -> camera.health() == CameraHealth.LIVE);

    moving = false;
    Suite.eventually(() -> camera.health() == CameraHealth.FROZEN);
  }

  @Test
  void aSlowConsumerGetsTheNewestFrameAndDropsAreCounted() throws Exception {
    LiveCamera camera = watch(Loopback.address("udp", startSending()));
    Suite.eventually(() -> camera.frames().dropped() > 10);
    long newest = camera.latest().orElseThrow().sequence();

    assertThat(camera.frames().take(Duration.ofSeconds(5)).orElseThrow().sequence())
        .isGreaterThanOrEqualTo(newest - 1);
  }

  @Test
  void rtspReconnectsAndKeepsItsPasswordOutOfItsName() throws Exception {
    RtspServer server = closer.add(new RtspServer(startSending()));
    String address = "rtsp://admin:secret@127.0.0.1:" + server.port() + "/main?key=secret";
    LiveCamera camera = watch(address);
    Suite.eventually(() -> camera.health() == CameraHealth.LIVE);

    server.hangUp();
    long before = camera.frames().received();

    Suite.eventually(() -> camera.frames().received() > before + 10);
    assertThat(VideoSource.parse(address).name()).doesNotContain("secret");
  }

  @Test
  void shutdownDoesNotWaitForASourceThatNeverSpeaks() throws Exception {
    try (ServerSocket mute = new ServerSocket(0, 1, Loopback.HOST)) {
      for (String address :
          List.of(
              Loopback.address("rtsp", mute.getLocalPort()) + "/x",
              Loopback.address("udp", Loopback.freeRtpPort()),
              "/dev/video250")) {
        LiveCamera camera = watch(address);
        Thread.sleep(300);
        camera.close();

        assertThat(camera.health()).isEqualTo(CameraHealth.LOST);
        assertThat(Thread.getAllStackTraces().keySet())
            .noneMatch(thread -> thread.getName().equals("camera"));
      }
    }
  }

  @Test
  void aRecordingSpansAReconnectionAndPlaysWhereverItIsCutOff() throws Exception {
    RtspServer server = closer.add(new RtspServer(startSending()));
    LiveCamera camera = watch(Loopback.address("rtsp", server.port()) + "/main");
    Suite.eventually(() -> camera.frames().received() > 5);
    Path file = folder.resolve("take.ts");
    byte[] unfinished;
    try (VideoRecording recording = camera.tap().record(file)) {
      Suite.eventually(() -> camera.frames().received() > 15);
      server.hangUp();
      Suite.eventually(() -> camera.frames().received() > 50);
      unfinished = Files.readAllBytes(file);
    }
    Files.write(file, Arrays.copyOf(unfinished, unfinished.length - 77));
    List<Double> timesS = new ArrayList<>();
    try (VideoDecoder decoder = MediaFiles.open(file)) {
      do {
        timesS.add(decoder.timeS().orElseThrow());
      } while (decoder.advance());
    }
    assertThat(timesS).hasSizeGreaterThan(30).isSorted();
  }

  @Test
  void segmentTakesAStream() throws Exception {
    Cli.run(
            "segment",
            "blade",
            Loopback.address("udp", startSending()),
            "--out",
            folder,
            "--frames",
            5)
        .succeeded();

    assertThat(Suite.filesIn(folder.resolve("masks"), ".png")).hasSize(5);
  }

  @Test
  void anOddWidthAndARotationAreShownAsAPlayerShowsThem() throws IOException {
    Size size = new Size(854, 480);
    byte[] bgr = new byte[3 * size.pixels()];
    IntStream.range(0, size.pixels())
        .filter(pixel -> pixel % 854 < 200 && pixel / 854 < 100)
        .forEach(pixel -> bgr[3 * pixel + 2] = (byte) 220);
    Path clip = folder.resolve("turned.mp4");
    try (H264Writer video = H264Writer.toFile(clip, size, 10, 2_000_000)) {
      video.write(new Picture(size, bgr));
    }
    assertThat(redAt(MediaFiles.readPicture(clip), 190, 90)).isCloseTo(220, within(12));

    // The track header's matrix, set as a phone held upright sets it: a quarter turn clockwise.
    byte[] file = Files.readAllBytes(clip);
    int matrix = new String(file, StandardCharsets.ISO_8859_1).indexOf("tkhd") + 44;
    ByteBuffer.wrap(file)
        .putInt(matrix, 0)
        .putInt(matrix + 4, 0x10000)
        .putInt(matrix + 12, -0x10000)
        .putInt(matrix + 16, 0);
    Picture shown = MediaFiles.readPicture(Files.write(clip, file));

    assertThat(shown.size()).isEqualTo(new Size(480, 854));
    assertThat(redAt(shown, 470, 190)).isGreaterThan(200);
    assertThat(redAt(shown, 10, 10)).isLessThan(20);
  }

  private static int redAt(Picture picture, int x, int y) {
    return Byte.toUnsignedInt(picture.bgr()[3 * (y * picture.size().width() + x) + 2]);
  }
}
