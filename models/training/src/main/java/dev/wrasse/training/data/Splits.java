package dev.wrasse.training.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.training.data.LabelledSet.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides which pictures are trained on and which are held out. */
final class Splits {
  private static final int HELD_OUT_ONE_IN = 5;
  private static final Map<String, Part> SPELLINGS =
      Map.of(
          "train",
          Part.TRAIN,
          "training",
          Part.TRAIN,
          "val",
          Part.VAL,
          "valid",
          Part.VAL,
          "validation",
          Part.VAL,
          "test",
          Part.TEST,
          "testing",
          Part.TEST);

  private Splits() {}

  static Map<Path, Part> of(Path folder, List<Path> pictures) throws IOException {
    Path table = folder.resolve("split.csv");
    return Files.exists(table) ? listed(table, pictures) : byVideo(pictures);
  }

  /** Frames of one video are nearly the same picture, so holding some out would flatter a model. */
  private static Map<Path, Part> byVideo(List<Path> pictures) {
    Map<String, List<Path>> videos =
        pictures.stream()
            .collect(
                Collectors.groupingBy(
                    picture ->
                        picture
                            .resolveSibling(MediaFiles.stem(picture))
                            .toString()
                            .replaceFirst("\\d+$", ""),
                    TreeMap::new,
                    Collectors.toList()));
    // The smallest go first, so that one long video can't take most of the pictures with it.
    List<List<Path>> smallestFirst =
        videos.values().stream().sorted(Comparator.comparingInt(List::size)).toList();
    Map<Path, Part> parts = new HashMap<>();
    for (List<Path> frames : smallestFirst) {
      boolean last = parts.size() + frames.size() == pictures.size();
      Part part = !last && parts.size() * HELD_OUT_ONE_IN < pictures.size() ? Part.VAL : Part.TRAIN;
      frames.forEach(frame -> parts.put(frame, part));
    }
    return parts;
  }

  /** Each row names a picture and its part, in either order. Other rows are titles. */
  private static Map<Path, Part> listed(Path table, List<Path> pictures) throws IOException {
    InputFiles.requireContent(table, 20);
    Map<String, Path> byName = new HashMap<>();
    for (Path picture : pictures) {
      byName.put(MediaFiles.stem(picture).toLowerCase(Locale.ROOT), picture);
      byName.put(picture.getFileName().toString().toLowerCase(Locale.ROOT), picture);
    }
    Map<Path, Part> parts = new HashMap<>();
    for (String line :
        new String(Files.readAllBytes(table), UTF_8).toLowerCase(Locale.ROOT).lines().toList()) {
      List<String> cells =
          Arrays.stream(line.split("[,;\t|]", -1))
              .map(cell -> cell.replaceAll("^[\\h\"\uFEFF]+|[\\h\"]+$", ""))
              .toList();
      Optional<Part> part = cells.stream().map(SPELLINGS::get).filter(Objects::nonNull).findFirst();
      Optional<Path> picture = cells.stream().map(byName::get).filter(Objects::nonNull).findFirst();
      if (part.isPresent()
          && picture.isPresent()
          && parts.computeIfAbsent(picture.get(), unused -> part.get()) != part.get()) {
        throw new BadInputException(
            table + " puts " + picture.get().getFileName() + " in two parts");
      }
    }
    for (Path picture : pictures) {
      if (!parts.containsKey(picture)) {
        throw new BadInputException(
            table
                + " must be UTF-8 text with a row such as "
                + picture.getFileName()
                + ",train (or val or test)");
      }
    }
    return parts;
  }
}
