package dev.wrasse.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.drivers.MonotonicClock;
import dev.wrasse.scenes.Dice;
import dev.wrasse.scenes.LabelledPicture;
import dev.wrasse.scenes.turbine.Framing;
import dev.wrasse.sim.turbine.TurbineRig;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The shipped weights, fine-tuned with wrasse train's defaults on 20 labelled pictures. */
@EnabledIfSystemProperty(named = "wrasse.full", matches = "true")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class FineTuningTest {
  @TempDir Path folder;

  private double score(Task task, Object model, Path data, String figure) {
    return Cli.run("evaluate", task, "--model", model, "--data", data, "--part", "test")
        .json()
        .get(figure)
        .asDouble();
  }

  private Path fineTuned(Task task, Object... options) {
    double startS = MonotonicClock.nowS();
    Cli run =
        Cli.run(
                Stream.concat(
                        Stream.of("train", task, "--data", folder, "--out", folder.resolve("run")),
                        Arrays.stream(options))
                    .toArray())
            .succeeded();
    Suite.measured("fine-tuning %s took %.0f s", task, MonotonicClock.nowS() - startS);
    return Path.of(run.out().strip());
  }

  private void add(String name, LabelledPicture example, String part) throws IOException {
    DurableFiles.write(folder.resolve("images/" + name + ".png"), Pictures.png(example.picture()));
    DurableFiles.write(folder.resolve("masks/" + name + ".png"), Pictures.png(example.labels()));
    Files.writeString(
        folder.resolve("split.csv"),
        name + "," + part + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  @Test
  void formwork() throws IOException {
    LabelledSet all = new LabelledSet(Task.CRACK, Suite.realData("cracks/formwork"));
    List<Path> training = all.pictures(LabelledSet.Part.TRAIN);
    for (int index = 0; index < 20; index++) {
      add("picture" + index, all.read(training.get(index * training.size() / 20)), "train");
    }
    double before = score(Task.CRACK, "edge", all.folder(), "tolerant_f1");
    double after = score(Task.CRACK, fineTuned(Task.CRACK), all.folder(), "tolerant_f1");
    Suite.measured("formwork: tolerant F1 %.3f before, %.3f after", before, after);
    assertThat(after).isGreaterThanOrEqualTo(Math.min(before + 0.15, 0.8));
  }

  /**
   * Six blades, where training has two to four, seen in negative, so that paint is dark and growth
   * pale.
   */
  @Test
  void aRotorUnlikeAnyInTraining() throws IOException {
    for (int index = 0; index < 40; index++) {
      Dice dice = new Dice(index);
      LabelledPicture shot =
          TurbineRig.scene(
                  9,
                  Stream.generate(() -> dice.sometimes(0.7, 0.8)).limit(6).toList(),
                  Framing.whole(new Size(480, 480)))
              .frame(dice.between(0, 360), dice.between(0, 9), index);
      byte[] bgr = shot.picture().bgr();
      IntStream.range(0, bgr.length).forEach(i -> bgr[i] = (byte) ~bgr[i]);
      add("rotor" + index, shot, index < 20 ? "train" : "test");
    }
    double before = score(Task.BLADE, "edge", folder, "miou");
    double after = score(Task.BLADE, fineTuned(Task.BLADE, "--steps", 600), folder, "miou");
    Suite.measured("an unlike rotor: mIoU %.3f before, %.3f after", before, after);
    assertThat(after).isGreaterThanOrEqualTo(Math.min(before + 0.15, 0.8));
  }
}
