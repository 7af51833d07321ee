package dev.wrasse.agent.dam;

import dev.wrasse.core.cracks.Measurement;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.drivers.DurableFiles;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import dev.wrasse.vision.fusion.Fusion;
import dev.wrasse.vision.fusion.Registration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a mission's stills show once they are fused.
 *
 * @param views the first is the one that the others were fused into
 * @param smallestWidthMm the finest crack that the stills would show; null without millimetres
 * @param measurement null if no crack was found at the target
 */
public record Survey(
    List<FusedView> views,
    List<String> pictures,
    double recoveredShare,
    double unseenShare,
    @Nullable Double smallestWidthMm,
    @Nullable Measurement measurement,
    @Nullable Proposal proposal) {
  /**
   * {@code homography} takes the first view's pixels to this one's; it is null if the view was
   * rejected.
   */
  public record FusedView(
      String source, @Nullable List<List<Double>> homography, @Nullable String rejection) {
    public static List<FusedView> allOf(List<String> sources, Fusion fusion) {
      return IntStream.range(0, sources.size())
          .mapToObj(
              i -> {
                Registration registration = fusion.registrations().get(i);
                return new FusedView(
                    sources.get(i),
                    registration.fromFirst() == null ? null : registration.fromFirst().rows(),
                    registration.rejection());
              })
          .toList();
    }
  }

  /**
   * Further views that would settle what is left open. {@code arc} is null if the limits allow
   * none.
   */
  public record Proposal(String reason, @Nullable Arc arc) {}

  /** Writes a fusion's pictures, and returns their names, the most telling first. */
  public static List<String> save(Fusion fusion, Path folder) throws IOException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put(
        "fused-overlay.jpg",
        Pictures.jpeg(Overlay.draw(Task.CRACK, fusion.picture(), fusion.classes())));
    files.put("fused.jpg", Pictures.jpeg(fusion.picture()));
    files.put("mask.png", Pictures.png(fusion.classes()));
    files.put("sight.png", Pictures.png(fusion.sight()));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      DurableFiles.write(folder.resolve(file.getKey()), file.getValue());
    }
    return List.copyOf(files.keySet());
  }
}
