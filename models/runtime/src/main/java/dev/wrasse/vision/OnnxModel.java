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
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Picture;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** A model file that follows the {@link ModelContract}. Threads take turns at it. */
public final class OnnxModel implements AutoCloseable {
  private final Path file;
  private final Model model;
  private final Size inputSize;
  private final ParameterStore noParameters;
  private final Map<String, ByteBuffer> pixelBuffers = new HashMap<>();

  public OnnxModel(Task task, Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          "model " + file + " does not exist; use edge or an ONNX file's path");
    }
    this.file = file;
    model = Djl.engine("OnnxRuntime").newModel(task.id(), Device.cpu());
    try (InputStream bytes = Files.newInputStream(file)) {
      model.load(bytes, Map.of("sessionOptions", sessionOptions()));
      inputSize = declaredSize(task, ((OrtSymbolBlock) model.getBlock()).getCustomMetadata());
    } catch (IOException | MalformedModelException | OrtException | NumberFormatException e) {
      model.close();
      throw new BadInputException("model " + file + " is not a readable ONNX file", e);
    } catch (BadInputException e) {
      model.close();
      throw e;
    }
    noParameters = new ParameterStore(model.getNDManager(), false);
  }

  private static OrtSession.SessionOptions sessionOptions() throws OrtException {
    OrtSession.SessionOptions options = new OrtSession.SessionOptions();
    options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    options.setIntraOpNumThreads(Math.min(4, Runtime.getRuntime().availableProcessors()));
    // A spinning pool takes the core that the decoder needs.
    options.addConfigEntry("session.intra_op.allow_spinning", "0");
    return options;
  }

  private Size declaredSize(Task task, Map<String, String> metadata) {
    if (!ModelContract.VERSION.equals(metadata.get(ModelContract.VERSION_KEY))) {
      throw new BadInputException(
          "model "
              + file
              + " does not declare "
              + ModelContract.VERSION_KEY
              + " "
              + ModelContract.VERSION
              + "; see docs/models.md");
    }
    if (!task.id().equals(metadata.get(ModelContract.TASK_KEY))) {
      throw new BadInputException(
          "model "
              + file
              + " is a "
              + metadata.get(ModelContract.TASK_KEY)
              + " model, not a "
              + task.id()
              + " model");
    }
    return new Size(
        Integer.parseInt(metadata.get(ModelContract.WIDTH_KEY)),
        Integer.parseInt(metadata.get(ModelContract.HEIGHT_KEY)));
  }

  public Path file() {
    return file;
  }

  /** Names the weights by their content, whatever the file is called. */
  public String sha256() throws IOException {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  public Size inputSize() {
    return inputSize;
  }

  /** The ONNX Runtime execution provider that runs it. */
  public String provider() {
    return "cpu";
  }

  public synchronized Segmentation run(ModelInput input) {
    try (NDManager scope = model.getNDManager().newSubManager()) {
      NDList tensors = new NDList();
      input
          .pictures()
          .forEach((name, picture) -> tensors.add(named(name, pixels(scope, name, picture))));
      input
          .weights()
          .forEach(
              (name, weight) ->
                  tensors.add(
                      named(name, scope.create(new float[] {weight}, new Shape(1, 1, 1, 1)))));
      NDList outputs = model.getBlock().forward(noParameters, tensors, false);
      return new Segmentation(
          new Mask(inputSize, outputs.get(0).toByteArray()),
          new Mask(inputSize, outputs.get(1).toByteArray()));
    }
  }

  private NDArray pixels(NDManager scope, String name, Picture picture) {
    if (!picture.size().equals(inputSize)) {
      throw new IllegalArgumentException(
          "the model takes " + inputSize + ", not " + picture.size());
    }
    ByteBuffer buffer =
        pixelBuffers.computeIfAbsent(name, unused -> scope.allocateDirect(picture.bgr().length));
    buffer.clear().put(picture.bgr()).rewind();
    return scope.create(
        buffer, new Shape(1, inputSize.height(), inputSize.width(), 3), DataType.UINT8);
  }

  private static NDArray named(String name, NDArray tensor) {
    tensor.setName(name);
    return tensor;
  }

  @Override
  public synchronized void close() {
    model.close();
  }
}
