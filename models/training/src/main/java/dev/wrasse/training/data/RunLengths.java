package dev.wrasse.training.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Size;
import java.util.ArrayList;
import java.util.List;

/**
 * COCO's run lengths: down each column in turn, starting with a run of pixels outside the shape.
 */
final class RunLengths {
  private RunLengths() {}

  static List<Integer> of(Mask mask, byte classId) {
    List<Integer> runs = new ArrayList<>();
    int start = 0;
    for (int place = 0; place < mask.size().pixels(); place++) {
      if ((mask.values()[pixelAt(place, mask.size())] == classId) != (runs.size() % 2 == 1)) {
        runs.add(place - start);
        start = place;
      }
    }
    runs.add(mask.size().pixels() - start);
    return runs;
  }

  static void paint(JsonNode counts, Mask mask, byte classId) {
    List<Integer> runs =
        counts.isTextual()
            ? unpacked(counts.asText())
            : counts.valueStream().map(JsonNode::asInt).toList();
    if (runs.stream().anyMatch(run -> run < 0)
        || runs.stream().mapToLong(run -> run).sum() != mask.size().pixels()) {
      throw new IllegalArgumentException("its run lengths don't add up to the picture");
    }
    for (int run = 0, place = 0; run < runs.size(); place += runs.get(run++)) {
      for (int step = 0; run % 2 == 1 && step < runs.get(run); step++) {
        mask.values()[pixelAt(place + step, mask.size())] = classId;
      }
    }
  }

  private static int pixelAt(int place, Size size) {
    return place % size.height() * size.width() + place / size.height();
  }

  /**
   * Five bits to a character, lowest first and signed. From the fourth on, runs are differences.
   */
  private static List<Integer> unpacked(String text) {
    List<Integer> runs = new ArrayList<>();
    int value = 0;
    int shift = 0;
    for (int i = 0; i < text.length(); i++) {
      int code = text.charAt(i) - '0';
      value |= (code & 0x1F) << shift;
      shift += 5;
      if ((code & 0x20) == 0) {
        value |= (code & 0x10) == 0 ? 0 : -1 << shift;
        runs.add(value + (runs.size() > 2 ? runs.get(runs.size() - 2) : 0));
        value = 0;
        shift = 0;
      }
    }
    return runs;
  }
}
