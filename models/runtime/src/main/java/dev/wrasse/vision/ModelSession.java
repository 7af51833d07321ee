package dev.wrasse.vision;

import ai.djl.Device;
import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.onnxruntime.engine.OrtSymbolBlock;
import ai.djl.training.ParameterStore;
import ai.onnxruntime.OrtSession;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One ONNX Runtime session, through DJL. Several threads may run it at once. */
final class ModelSession implements AutoCloseable {
  private final Model model;
  private final Size inputSize;
  private final Set<String> inputNames;
  private final ParameterStore noParameters;
  private final Queue<ByteBuffer> spareBuffers = new ConcurrentLinkedQueue<>();

  ModelSession(Task task, byte[] onnx, OrtSession.SessionOptions options)
      throws IOException, MalformedModelException {
    model = Djl.engine("OnnxRuntime").newModel(task.id(), Device.cpu());
    try {
      model.load(new ByteArrayInputStream(onnx), Map.of("sessionOptions", options));
      inputSize = declaredSize(task, ((OrtSymbolBlock) model.getBlock()).getCustomMetadata());
    } catch (IOException | MalformedModelException | RuntimeException e) {
      model.close();
      throw e;
    }
    inputNames = Set.copyOf(model.getBlock().describeInput().keys());
    noParameters = new ParameterStore(model.getNDManager(), false);
  }

  private static Size declaredSize(Task task, Map<String, String> metadata) {
    if (!ModelContract.VERSION.equals(metadata.get(ModelContract.VERSION_KEY))) {
      throw new IllegalArgumentException(
          "it does not declare " + ModelContract.VERSION_KEY + " " + ModelContract.VERSION);
    }
    if (!task.id().equals(metadata.get(ModelContract.TASK_KEY))) {
      throw new IllegalArgumentException(
          "it is a "
              + metadata.get(ModelContract.TASK_KEY)
              + " model, not a "
              + task.id()
              + " model");
    }
    Size size =
        new Size(
            Integer.parseInt(metadata.get(ModelContract.WIDTH_KEY)),
            Integer.parseInt(metadata.get(ModelContract.HEIGHT_KEY)));
    if (size.longSide() > 4096) {
      throw new IllegalArgumentException("its input is over 4096 pixels a side");
    }
    return size;
  }

  Size inputSize() {
    return inputSize;
  }

  boolean takes(String input) {
    return inputNames.contains(input);
  }

  Segmentation run(ModelInput input) {
    List<ByteBuffer> borrowed = new ArrayList<>();
    try (NDManager scope = model.getNDManager().newSubManager()) {
      NDList tensors = new NDList();
      for (String name : inputNames) {
        Picture picture = input.pictures().get(name);
        Float weight = input.weights().get(name);
        if (picture != null) {
          tensors.add(pixels(scope, picture, borrowed));
        } else if (weight != null) {
          tensors.add(scope.create(new float[] {weight}, new Shape(1, 1, 1, 1)));
        } else {
          throw new IllegalArgumentException("nothing is given for the input " + name);
        }
        tensors.get(tensors.size() - 1).setName(name);
      }
      NDList outputs = model.getBlock().forward(noParameters, tensors, false);
      return new Segmentation(
          new Mask(inputSize, outputs.get(0).toByteArray()),
          new Mask(inputSize, outputs.get(1).toByteArray()));
    } finally {
      spareBuffers.addAll(borrowed);
    }
  }

  private NDArray pixels(NDManager scope, Picture picture, List<ByteBuffer> borrowed) {
    if (!picture.size().equals(inputSize)) {
      throw new IllegalArgumentException(
          "the model takes " + inputSize + ", not " + picture.size());
    }
    ByteBuffer buffer =
        Objects.requireNonNullElseGet(
            spareBuffers.poll(), () -> scope.allocateDirect(picture.bgr().length));
    borrowed.add(buffer.clear().put(picture.bgr()).rewind());
    return scope.create(
        buffer, new Shape(1, inputSize.height(), inputSize.width(), 3), DataType.UINT8);
  }

  @Override
  public void close() {
    model.close();
  }
}
