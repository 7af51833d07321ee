package dev.wrasse.vision;

import ai.djl.MalformedModelException;
import ai.djl.engine.EngineException;
import ai.onnxruntime.OrtException;
import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Mask;
import dev.wrasse.core.picture.Segmentation;
import dev.wrasse.core.picture.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/**
 * A model file that follows the {@link ModelContract}, checked, warmed up, and on the best provider
 * that works.
 */
public final class OnnxModel implements AutoCloseable {
  private final Task task;
  private final Path file;
  private final Inference inference;
  private final String sha256;
  private final List<String> passedOver = new ArrayList<>();
  private final Inference.Provider provider;
  private final ModelSession session;
  private final Semaphore turns;
  private volatile boolean closed;

  public OnnxModel(Task task, Path file) {
    this(task, file, Inference.CPU);
  }

  public OnnxModel(Task task, Path file, Inference inference) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          "model " + file + " does not exist; use edge, paper or an ONNX file's path");
    }
    this.task = task;
    this.file = file;
    this.inference = inference;
    turns = new Semaphore(inference.concurrentRuns(), true);
    byte[] onnx = read(file);
    sha256 = ModelCard.hashOf(onnx);
    ModelCard.check(file, sha256);
    for (Inference.Provider candidate : inference.candidates()) {
      Optional<ModelSession> opened = open(candidate, onnx);
      if (opened.isPresent()) {
        provider = candidate;
        session = opened.get();
        return;
      }
    }
    throw new BadInputException(
        inference.candidates().contains(Inference.Provider.CPU)
            ? "model "
                + file
                + " is not a readable ONNX file that keeps the contract in docs/models.md ("
                + passedOver.get(passedOver.size() - 1)
                + ")"
            : passedOver.get(0) + "; see docs/install.md, or use the provider auto");
  }

  private static byte[] read(Path file) {
    BadInputException.requireInRange(
        "the model's size in MB", file.toFile().length() / 1e6, 0, 500);
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new BadInputException("model " + file + " can't be read", e);
    }
  }

  private Optional<ModelSession> open(Inference.Provider candidate, byte[] onnx) {
    ModelSession opened = null;
    try {
      if (!Inference.build().providers().contains(candidate.id())) {
        throw new IOException("this build of ONNX Runtime does not have it");
      }
      opened = new ModelSession(task, onnx, inference.options(candidate, sha256));
      // The first run builds TensorRT's engine, and proves the inputs and outputs.
      Mask classes = opened.run(SelfTest.input(task, opened.inputSize())).classes();
      if (Arrays.stream(classes.histogram(), 0, task.classes()).sum() != classes.size().pixels()) {
        throw new IOException("its first output is not class ids");
      }
      if (candidate != Inference.Provider.CPU) {
        SelfTest.requireAgreement(
            SelfTest.reference(task, file, sha256, inference.cache()), classes);
      }
      return Optional.of(opened);
    } catch (IOException
        | OrtException
        | MalformedModelException
        | EngineException
        | IllegalArgumentException
        | IndexOutOfBoundsException e) {
      if (opened != null) {
        opened.close();
      }
      passedOver.add(candidate.id() + ": " + e.getMessage());
      return Optional.empty();
    }
  }

  /** Whether it takes the frames before and after, so that its results lag by one. */
  public boolean fusesNeighbours() {
    return session.takes(ModelContract.PREVIOUS);
  }

  public Task task() {
    return task;
  }

  public Path file() {
    return file;
  }

  /** Names the weights by their content, whatever the file is called. */
  public String sha256() {
    return sha256;
  }

  public Size inputSize() {
    return session.inputSize();
  }

  public String provider() {
    return provider.id();
  }

  /** Each faster provider that was tried, and why it is not in use. */
  public List<String> passedOver() {
    return List.copyOf(passedOver);
  }

  public int concurrentRuns() {
    return inference.concurrentRuns();
  }

  public Segmentation run(ModelInput input) {
    turns.acquireUninterruptibly();
    try {
      if (closed) {
        throw new IllegalStateException("the model is closed");
      }
      return session.run(input);
    } finally {
      turns.release();
    }
  }

  /** Waits for runs in progress, whose native memory it would otherwise free under them. */
  @Override
  public void close() {
    closed = true;
    turns.acquireUninterruptibly(concurrentRuns());
    session.close();
    turns.release(concurrentRuns());
  }
}
