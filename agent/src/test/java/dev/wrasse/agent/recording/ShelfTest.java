package dev.wrasse.agent.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.agent.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
  @TempDir Path folder;
  private long freeMb = 5000;

  private Shelf shelf() {
    return new Shelf(folder, new Site.Recordings(true, 5, 1000), () -> 1_000_000 * freeMb);
  }

  private static Path megabytes(Path file, int count) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, new byte[1_000_000 * count]);
  }

  @Test
  void theOldestVideoGoesFirstWhateverTheDateSays() throws IOException {
    Path oldest = megabytes(folder.resolve("video/000001-20270301-120000.ts"), 2);
    Path itsSubtitles = megabytes(folder.resolve("video/000001-20270301-120000.srt"), 0);
    Path afterTheClockReset = megabytes(folder.resolve("video/000002-19700101-000005.ts"), 2);
    Path newest = megabytes(shelf().next("video", ".ts"), 2);
    assertThat(shelf().tidy()).isTrue();
    assertThat(Stream.of(oldest, itsSubtitles, afterTheClockReset, newest).filter(Files::exists))
        .containsExactly(afterTheClockReset, newest);
  }

  @Test
  void aFillingDiskWarnsFirstAndThenLosesVideoButNeverFindings() throws IOException {
    Path video = megabytes(shelf().next("video", ".ts"), 1);
    List<Path> kept =
        List.of(
            megabytes(shelf().next("video", ".ts"), 1),
            megabytes(folder.resolve("findings/00001.jpg"), 9),
            megabytes(folder.resolve("video/mine.ts"), 9));
    assertThat(shelf().warning()).isEmpty();
    freeMb = 1500;
    assertThat(shelf().warning()).isPresent();
    assertThat(shelf().tidy()).isTrue();
    assertThat(video).exists();
    freeMb = 900;
    assertThat(shelf().tidy()).isFalse();
    assertThat(video).doesNotExist();
    assertThat(kept).allMatch(Files::exists);
  }
}
