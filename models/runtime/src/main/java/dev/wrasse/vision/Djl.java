package dev.wrasse.vision;

import ai.djl.engine.Engine;

/** The only way in to DJL, which otherwise calls a cloud address when an engine starts. */
public final class Djl {
  private Djl() {}

  public static Engine engine(String name) {
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    // Or ONNX Runtime's engine would load PyTorch for arithmetic that Wrasse never asks of it.
    System.setProperty("ai.djl.onnx.disable_alternative", "true");
    return Engine.getEngine(name);
  }
}
