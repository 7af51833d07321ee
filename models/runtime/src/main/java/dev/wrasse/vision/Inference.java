package dev.wrasse.vision;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.providers.OrtTensorRTProviderOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Where a model runs.
 *
 * @param cache for TensorRT's engines and the self-test's reference output
 * @param concurrentRuns how many frames will be in the model at once; they share the cores
 */
public record Inference(Provider provider, Path cache, int concurrentRuns) {
  /** One frame at a time on the CPU. */
  public static final Inference CPU = new Inference(Provider.CPU, Path.of(""), 1);

  /** Two frames on a core each are faster than one on two, as these networks' layers are small. */
  public static final int PIPELINE_RUNS = Math.min(2, Runtime.getRuntime().availableProcessors());

  /** One of ONNX Runtime's execution providers, or the best of them that works. */
  public enum Provider {
    AUTO,
    TENSORRT,
    CUDA,
    CPU;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** ONNX Runtime's version, and the providers that its native library was built with. */
  public record Build(String version, List<String> providers) {}

  /** For commands that have no data folder. */
  public static Inference forUser(Provider provider, int concurrentRuns) {
    return new Inference(
        provider, Path.of(System.getProperty("user.home"), ".cache", "wrasse"), concurrentRuns);
  }

  public static Build build() {
    Djl.engine("OnnxRuntime");
    return new Build(
        OrtEnvironment.getEnvironment().getVersion(),
        OrtEnvironment.getAvailableProviders().stream()
            .map(each -> each.name().replace("_", "").toLowerCase(Locale.ROOT))
            .toList());
  }

  List<Provider> candidates() {
    return provider == Provider.AUTO
        ? List.of(Provider.TENSORRT, Provider.CUDA, Provider.CPU)
        : List.of(provider);
  }

  OrtSession.SessionOptions options(Provider chosen, String modelHash)
      throws OrtException, IOException {
    OrtSession.SessionOptions options = new OrtSession.SessionOptions();
    options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    options.setIntraOpNumThreads(
        Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors()) / concurrentRuns));
    // A spinning pool takes the core that the decoder needs.
    options.addConfigEntry("session.intra_op.allow_spinning", "0");
    if (chosen == Provider.TENSORRT) {
      Path engines =
          Files.createDirectories(
              cache.resolve(EngineCache.key(modelHash, build().version(), Path.of("/"))));
      try (OrtTensorRTProviderOptions tensorRt = new OrtTensorRTProviderOptions(0)) {
        for (String flag :
            List.of(
                "trt_fp16_enable",
                "trt_layer_norm_fp32_fallback",
                "trt_engine_cache_enable",
                "trt_timing_cache_enable")) {
          tensorRt.add(flag, "1");
        }
        tensorRt.add("trt_engine_cache_path", engines.toString());
        options.addTensorrt(tensorRt);
      }
    }
    if (chosen != Provider.CPU) {
      options.addCUDA(0);
    }
    return options;
  }
}
