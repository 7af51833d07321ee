package dev.wrasse.training.evaluation;

import static org.bytedeco.opencv.global.opencv_core.CV_8UC3;
import static org.bytedeco.opencv.global.opencv_imgproc.FONT_HERSHEY_SIMPLEX;
import static org.bytedeco.opencv.global.opencv_imgproc.putText;

import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Size;
import dev.wrasse.vision.Mats;
import dev.wrasse.vision.Overlay;
import dev.wrasse.vision.Pictures;
import dev.wrasse.vision.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point;
import org.bytedeco.opencv.opencv_core.Rect;
import org.bytedeco.opencv.opencv_core.Scalar;

/**
 * The worst pictures of an evaluation. Each row shows two: the picture, the truth, the prediction.
 */
final class ContactSheet {
  private static final int KEPT = 12;
  private static final int CASES_PER_ROW = 2;
  private static final Size PANEL = new Size(320, 240);

  private final Task task;
  private final List<Case> worst = new ArrayList<>();

  private record Case(String name, long wrongPixels, List<Picture> panels) {}

  ContactSheet(Task task) {
    this.task = task;
  }

  void offer(String name, Picture picture, Mask truth, Mask predicted) {
    long wrong =
        IntStream.range(0, truth.values().length)
            .filter(pixel -> Math.max(0, truth.values()[pixel]) != predicted.values()[pixel])
            .count();
    if (worst.size() == KEPT && wrong <= worst.get(KEPT - 1).wrongPixels) {
      return;
    }
    List<Picture> panels =
        Stream.of(
                picture, Overlay.draw(task, picture, truth), Overlay.draw(task, picture, predicted))
            .map(panel -> Pictures.resized(panel, PANEL))
            .toList();
    worst.add(new Case(name, wrong, panels));
    worst.sort(Comparator.comparingLong(Case::wrongPixels).reversed());
    worst.subList(Math.min(KEPT, worst.size()), worst.size()).clear();
  }

  byte[] toJpeg() {
    try (PointerScope scope = new PointerScope()) {
      int rows = Math.max(1, (worst.size() + CASES_PER_ROW - 1) / CASES_PER_ROW);
      Mat sheet =
          new Mat(
              rows * PANEL.height(), 3 * CASES_PER_ROW * PANEL.width(), CV_8UC3, Scalar.all(255));
      for (int index = 0; index < worst.size(); index++) {
        int left = index % CASES_PER_ROW * 3 * PANEL.width();
        int top = index / CASES_PER_ROW * PANEL.height();
        for (int panel = 0; panel < 3; panel++) {
          Mats.of(worst.get(index).panels.get(panel))
              .copyTo(
                  new Mat(
                      sheet,
                      new Rect(left + panel * PANEL.width(), top, PANEL.width(), PANEL.height())));
        }
        new Mat(sheet, new Rect(left, top, PANEL.width(), 20)).put(Scalar.all(0));
        putText(
            sheet,
            worst.get(index).name,
            new Point(left + 4, top + 15),
            FONT_HERSHEY_SIMPLEX,
            0.45,
            Scalar.all(255));
      }
      return Pictures.jpeg(Mats.toPicture(sheet));
    }
  }
}
