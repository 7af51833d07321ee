package dev.wrasse.agent.cli;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.dam.Survey;
import dev.wrasse.agent.report.Sizes;
import dev.wrasse.agent.site.LensFile;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.cracks.Grading;
import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.vision.CrackSegmenter;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import dev.wrasse.vision.fusion.Descriptor;
import dev.wrasse.vision.fusion.Fusion;
import dev.wrasse.vision.measure.CrackGauge;
import dev.wrasse.vision.measure.WallScale;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code wrasse fuse}. */
@Command(
    name = "fuse",
    description =
        "See behind plants by fusing views of one wall into the first, and measure its cracks.",
    footer = {
      "",
      "Example:",
      "  wrasse fuse ahead.png left.png right.png --calibration lens.json --range 1.2 --out fused"
    })
public final class FuseCommand implements Callable<Integer> {
  private static final int MAX_MEGAPIXELS = 300;

  @Parameters(
      arity = "1..*",
      paramLabel = "VIEW",
      description = "Pictures. The first should be the most square-on.")
  private List<Path> views;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "For mask.png, sight.png, the repaired picture and fusion.json.")
  private Path out;

  @Option(
      names = "--calibration",
      paramLabel = "FILE",
      description = "From wrasse calibrate. The views are undistorted first.")
  private @Nullable Path calibration;

  @Option(
      names = "--range",
      paramLabel = "M",
      description =
          "From the first view's camera to the wall. With --calibration, sizes are in millimetres.")
  private @Nullable Double rangeM;

  @Option(
      names = "--descriptor",
      paramLabel = "sift|rings",
      description = "Plain SIFT (the default), or the dam paper's 180 values.")
  private Descriptor descriptor = Descriptor.SIFT;

  @Option(
      names = "--model",
      paramLabel = "edge|paper|FILE",
      description = "Shipped weights, or an ONNX file (default ${DEFAULT-VALUE}).")
  private String modelName = "edge";

  record Result(
      int format,
      List<Survey.FusedView> views,
      double seenShare,
      double recoveredShare,
      double unseenShare,
      List<Measurement> cracks) {}

  @Override
  public Integer call() throws IOException {
    BadInputException.requireInRange("the number of views", views.size(), 1, Fusion.MAX_VIEWS);
    BadInputException.requireInRange("--range", Objects.requireNonNullElse(rangeM, 1.0), 0.05, 20);
    if (rangeM != null && calibration == null) {
      throw new BadInputException("--range needs --calibration; without both, sizes are in pixels");
    }
    Lens lens = calibration == null ? null : LensFile.read(calibration).lens();
    List<Fusion.Source> sources = read(lens);
    Fusion fusion;
    try (OnnxModel model =
        new OnnxModel(
            Task.CRACK,
            Task.CRACK.modelFile(modelName),
            Inference.forUser(Inference.Provider.AUTO, Inference.PIPELINE_RUNS))) {
      fusion = Fusion.of(sources, new CrackSegmenter(model), descriptor);
    }
    WallScale scale =
        lens == null || rangeM == null
            ? WallScale.PIXELS
            : WallScale.squareOn(lens.pinhole().at(fusion.picture().size()), rangeM);
    Result result =
        new Result(
            1,
            Survey.FusedView.allOf(views.stream().map(Path::toString).toList(), fusion),
            fusion.share(Fusion.SEEN),
            fusion.share(Fusion.RECOVERED),
            fusion.share(Fusion.UNSEEN),
            new CrackGauge(fusion, scale, Grading.DEFAULT)
                .all().stream().map(CrackGauge.Measured::measurement).toList());
    Survey.save(fusion, out);
    Json.save(out.resolve("fusion.json"), result);
    result.views.stream()
        .filter(view -> view.rejection() != null)
        .forEach(view -> System.out.println(view.source() + " is rejected: " + view.rejection()));
    System.out.printf(
        Locale.ROOT,
        "%d of %d views fused in %s: %.1f%% recovered, %.1f%% unseen%n",
        fusion.placed().size(),
        views.size(),
        out,
        100 * result.recoveredShare,
        100 * result.unseenShare);
    result.cracks.forEach(crack -> System.out.println(Sizes.sentence(crack)));
    return 0;
  }

  private List<Fusion.Source> read(@Nullable Lens lens) throws IOException {
    List<Fusion.Source> sources = new ArrayList<>();
    double megapixels = 0;
    for (Path view : views) {
      Picture picture = MediaFiles.readPicture(view);
      megapixels += picture.size().pixels() / 1e6;
      BadInputException.requireInRange(
          "the views' megapixels", Math.floor(megapixels), 0, MAX_MEGAPIXELS);
      if (lens != null && !picture.size().hasShapeOf(lens.pinhole().size())) {
        throw new BadInputException(
            "the calibration is for "
                + lens.pinhole().size()
                + " but "
                + view
                + " is "
                + picture.size());
      }
      sources.add(
          new Fusion.Source(lens == null ? picture : Pictures.undistorted(picture, lens), null));
    }
    return sources;
  }
}
