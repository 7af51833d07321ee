package dev.wrasse.training.data;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.vision.Task;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Labels in COCO's instance format, as CVAT exports and imports them. */
public final class CocoFile {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Task task;
  private final Map<Path, Entry> entries = new TreeMap<>();

  private record Entry(Path source, JsonNode image, List<Shape> shapes) {}

  private record Shape(byte classId, JsonNode annotation) {}

  private CocoFile(Task task) {
    this.task = task;
  }

  /**
   * CVAT writes a file for each subset, and puts that subset's pictures in a folder of its name.
   */
  static CocoFile read(Task task, Path folder) throws IOException {
    CocoFile coco = new CocoFile(task);
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folder.resolve("annotations"), "[!.]*.{json,JSON}")) {
      for (Path file : files) {
        coco.add(file, folder.resolve("images"));
      }
    }
    if (coco.entries.isEmpty()) {
      throw new BadInputException(
          folder.resolve("annotations") + " holds no COCO file that lists images");
    }
    return coco;
  }

  private void add(Path file, Path images) throws IOException {
    InputFiles.requireContent(file, 500);
    JsonNode root;
    try {
      root = JSON.readTree(file.toFile());
    } catch (JsonProcessingException e) {
      throw new BadInputException(file + " is not JSON: " + e.getOriginalMessage(), e);
    }
    Path subset = images.resolve(MediaFiles.stem(file).replaceFirst("^instances_", ""));
    Map<String, Entry> byId = new HashMap<>();
    for (JsonNode image : root.path("images")) {
      String name = image.path("file_name").asText().replace('\\', '/');
      Path picture = (Files.isDirectory(subset) ? subset : images).resolve(name).normalize();
      if (!picture.startsWith(images.normalize())) {
        throw new BadInputException(file + " names " + name + ", which is outside " + images);
      }
      Entry entry = new Entry(file, image, new ArrayList<>());
      byId.put(image.path("id").asText(), entry);
      entries.put(picture, entry);
    }
    Map<String, String> labels = new HashMap<>();
    root.path("categories")
        .forEach(
            category -> labels.put(category.path("id").asText(), category.path("name").asText()));
    for (JsonNode annotation : root.path("annotations")) {
      Entry entry = byId.get(annotation.path("image_id").asText());
      if (entry == null) {
        throw new BadInputException(file + " has an annotation for an image that it does not list");
      }
      entry.shapes.add(
          new Shape(
              classOf(file, labels.getOrDefault(annotation.path("category_id").asText(), "")),
              annotation));
    }
  }

  private byte classOf(Path file, String label) {
    int id =
        task.classNames().indexOf(label.strip().toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
    if (id < 0) {
      throw new BadInputException(
          file
              + " uses the label '"
              + label
              + "'; the labels are "
              + String.join(", ", task.classNames()));
    }
    return (byte) id;
  }

  List<Path> pictures() {
    return List.copyOf(entries.keySet());
  }

  /** Higher classes lie on top: an occluder on a crack, and growth on a blade. */
  Mask maskOf(Path picture, Size size) {
    Entry entry = requireNonNull(entries.get(picture));
    if (entry.image.path("width").asInt() != size.width()
        || entry.image.path("height").asInt() != size.height()) {
      throw new BadInputException(
          entry.source + " gives another size for " + picture + ", which is " + size);
    }
    Mask mask = new Mask(size, new byte[size.pixels()]);
    for (Shape shape :
        entry.shapes.stream().sorted(Comparator.comparing(Shape::classId)).toList()) {
      JsonNode segmentation = shape.annotation.path("segmentation");
      try {
        if (segmentation.isEmpty()) {
          throw new IllegalArgumentException("it is only a box; draw polygons or masks");
        } else if (segmentation.isArray()) {
          segmentation.forEach(polygon -> fill(mask, polygon, shape.classId));
        } else {
          RunLengths.paint(segmentation.path("counts"), mask, shape.classId);
        }
      } catch (IllegalArgumentException e) {
        throw new BadInputException(
            entry.source + ", annotation " + shape.annotation.path("id") + ": " + e.getMessage(),
            e);
      }
    }
    return mask;
  }

  private static void fill(Mask mask, JsonNode polygon, byte classId) {
    if (polygon.size() < 6
        || polygon.size() % 2 != 0
        || !polygon
            .valueStream()
            .allMatch(value -> value.isNumber() && Math.abs(value.asDouble()) < 1e6)) {
      throw new IllegalArgumentException("a polygon is three or more pairs of numbers");
    }
    Path2D outline = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    outline.moveTo(polygon.get(0).asDouble(), polygon.get(1).asDouble());
    for (int i = 2; i < polygon.size(); i += 2) {
      outline.lineTo(polygon.get(i).asDouble(), polygon.get(i + 1).asDouble());
    }
    Rectangle2D box = outline.getBounds2D();
    for (int y = (int) Math.max(0, box.getMinY());
        y < Math.min(mask.size().height(), box.getMaxY());
        y++) {
      for (int x = (int) Math.max(0, box.getMinX());
          x < Math.min(mask.size().width(), box.getMaxX());
          x++) {
        if (outline.contains(x + 0.5, y + 0.5)) {
          mask.values()[y * mask.size().width() + x] = classId;
        }
      }
    }
  }

  /** Builds a file, picture by picture. */
  public static final class Writer {
    private final ObjectNode root = JSON.createObjectNode();
    private final ArrayNode images = root.putArray("images");
    private final ArrayNode annotations = root.putArray("annotations");
    private final Task task;

    public Writer(Task task) {
      this.task = task;
      ArrayNode categories = root.putArray("categories");
      for (int id = 1; id < task.classes(); id++) {
        categories
            .addObject()
            .put("id", id)
            .put("name", task.classNames().get(id))
            .put("supercategory", "");
      }
    }

    public void add(String fileName, Mask mask) {
      Size size = mask.size();
      images
          .addObject()
          .put("id", images.size())
          .put("file_name", fileName)
          .put("width", size.width())
          .put("height", size.height());
      int[] areas = mask.histogram();
      for (byte id = 1; id < task.classes(); id++) {
        if (areas[id] > 0) {
          // CVAT takes a crowd annotation as a mask, which its brush can correct.
          ObjectNode annotation =
              annotations
                  .addObject()
                  .put("id", annotations.size())
                  .put("image_id", images.size())
                  .put("category_id", id)
                  .put("area", areas[id])
                  .put("iscrowd", 1);
          annotation.putPOJO("bbox", List.of(0, 0, size.width(), size.height()));
          annotation
              .putObject("segmentation")
              .putPOJO("size", List.of(size.height(), size.width()))
              .putPOJO("counts", RunLengths.of(mask, id));
        }
      }
    }

    public byte[] toBytes() throws IOException {
      return JSON.writeValueAsBytes(root);
    }
  }
}
