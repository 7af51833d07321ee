package dev.wrasse.training.evaluation;

import static org.bytedeco.opencv.global.opencv_core.bitwise_and;
import static org.bytedeco.opencv.global.opencv_core.countNonZero;
import static org.bytedeco.opencv.global.opencv_imgproc.MORPH_ELLIPSE;
import static org.bytedeco.opencv.global.opencv_imgproc.dilate;
import static org.bytedeco.opencv.global.opencv_imgproc.getStructuringElement;

import dev.wrasse.core.picture.CrackClass;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.vision.Mats;
import dev.wrasse.vision.Task;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Pixel counts pooled over a set of pictures. */
public final class Scores {
  private final Task task;
  private final long[][] confusion;
  private long predictedNearTruth;
  private long truthNearPredicted;

  public Scores(Task task) {
    this.task = task;
    confusion = new long[task.classes()][task.classes()];
  }

  public void add(Mask truth, Mask predicted) {
    for (int pixel = 0; pixel < truth.values().length; pixel++) {
      // "Anything but crack" counts as background.
      confusion[Math.max(0, truth.values()[pixel])][predicted.values()[pixel]]++;
    }
    if (task == Task.CRACK) {
      predictedNearTruth += crackPixelsNear(predicted, truth);
      truthNearPredicted += crackPixelsNear(truth, predicted);
    }
  }

  /** How many of one mask's crack pixels have one of the other's within 2 pixels. */
  private static int crackPixelsNear(Mask mask, Mask other) {
    try (PointerScope scope = new PointerScope()) {
      Mat near = Mats.where(other, CrackClass.CRACK);
      dilate(near, near, getStructuringElement(MORPH_ELLIPSE, Mats.size(5, 5)));
      bitwise_and(near, Mats.where(mask, CrackClass.CRACK), near);
      return countNonZero(near);
    }
  }

  private double truthOf(int id) {
    return Arrays.stream(confusion[id]).sum();
  }

  private double predictionsOf(int id) {
    return Arrays.stream(confusion).mapToLong(row -> row[id]).sum();
  }

  /** 2TP / (2TP + FP + FN) for the crack class. */
  public double strictF1() {
    return 2.0
        * confusion[CrackClass.CRACK][CrackClass.CRACK]
        / (truthOf(CrackClass.CRACK) + predictionsOf(CrackClass.CRACK));
  }

  public double tolerantF1() {
    double precision = predictedNearTruth / predictionsOf(CrackClass.CRACK);
    double recall = truthNearPredicted / truthOf(CrackClass.CRACK);
    return precision + recall > 0 ? 2 * precision * recall / (precision + recall) : 0;
  }

  /** For each class that the truth holds. */
  public Map<String, Double> iouByClass() {
    Map<String, Double> ious = new LinkedHashMap<>();
    for (int id = 0; id < confusion.length; id++) {
      if (truthOf(id) > 0) {
        ious.put(
            task.classNames().get(id),
            confusion[id][id] / (truthOf(id) + predictionsOf(id) - confusion[id][id]));
      }
    }
    return ious;
  }

  public double meanIou() {
    return iouByClass().values().stream()
        .mapToDouble(Double::doubleValue)
        .average()
        .orElse(Double.NaN);
  }

  /** The one figure that a task is judged by: strict F1 for cracks, and mIoU for blades. */
  public double headline() {
    return task == Task.CRACK ? strictF1() : meanIou();
  }

  /** Figures that the pictures leave undefined are left out. */
  Map<String, Double> report() {
    Map<String, Double> report = new LinkedHashMap<>();
    if (task == Task.CRACK) {
      report.put("strict_f1", strictF1());
      report.put("tolerant_f1", tolerantF1());
    }
    report.put("miou", meanIou());
    iouByClass()
        .forEach(
            (name, iou) -> {
              int id = task.classNames().indexOf(name);
              report.put(name + "_iou", iou);
              report.put(name + "_accuracy", confusion[id][id] / truthOf(id));
              report.put(name + "_f1", 2 * iou / (1 + iou));
            });
    report.values().removeIf(value -> value.isNaN());
    return report;
  }
}
