package dev.wrasse.training;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Size;
import dev.wrasse.scenes.Split;
import dev.wrasse.training.data.Example;
import dev.wrasse.training.data.GeneratedExamples;
import dev.wrasse.training.data.LabelledSet;
import dev.wrasse.training.data.Photographs;
import dev.wrasse.training.data.SiteExamples;
import dev.wrasse.training.network.Network;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What a run learns from, and what it is checked on as it goes. */
record Lessons(LongFunction<Example> examples, List<Example> heldOut) {
  private static final int HELD_OUT_EXAMPLES = 24;

  /**
   * With a site's pictures, every fourth example is still generated, so that the rest is not
   * forgotten.
   */
  private static final int GENERATED_ONE_IN = 4;

  static Lessons of(Plan plan, Photographs photographs, @Nullable LabelledSet site)
      throws IOException {
    Network network = plan.design().build();
    Task task = network.task();
    Size crop = new Size(plan.recipe().cropPx(), plan.recipe().cropPx());
    GeneratedExamples generated =
        new GeneratedExamples(
            task, Split.TRAINING, crop, photographs, network.fusesNeighbours(), plan.maxBlurDeg());
    if (site == null) {
      return new Lessons(generated::draw, sample(generated::draw));
    }
    SiteExamples own =
        new SiteExamples(
            task, site, site.pictures(LabelledSet.Part.TRAIN), crop, network.inputSize());
    if (!own.showsAnything()) {
      throw new BadInputException(
          site.folder() + " has nothing labelled in the pictures to train on");
    }
    SiteExamples held =
        new SiteExamples(
            task, site, site.pictures(LabelledSet.Part.VAL), crop, network.inputSize());
    return new Lessons(
        seed -> seed % GENERATED_ONE_IN == 0 ? generated.draw(seed) : own.draw(seed),
        held.count() == 0 ? List.of() : sample(held::draw));
  }

  // Small negative seeds are ones that no step draws.
  private static List<Example> sample(LongFunction<Example> examples) {
    return LongStream.range(-HELD_OUT_EXAMPLES - 1, -1).mapToObj(examples).toList();
  }
}
