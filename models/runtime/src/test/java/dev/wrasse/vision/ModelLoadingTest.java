package dev.wrasse.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.picture.Mask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModelLoadingTest {
  private static final String HASH = "0123456789abcdef0123";

  @TempDir Path folder;

  @Test
  void weightsThatAreNotTheirCardsAreRefusedAndThoseWithNoCardLoad() throws IOException {
    Path model = Files.copy(Task.CRACK.modelFile("edge"), folder.resolve("own.onnx"));
    new OnnxModel(Task.CRACK, model).close();
    Files.copy(ModelCard.fileFor(Task.BLADE.modelFile("edge")), ModelCard.fileFor(model));
    assertThatThrownBy(() -> new OnnxModel(Task.CRACK, model))
        .hasMessageContaining("not the one that own.card.json describes");
  }

  @Test
  void autoSaysWhyItFellBackAndANamedProviderIsAnError() {
    assumeTrue(!Inference.build().providers().contains("cuda"));
    try (OnnxModel model =
        new OnnxModel(
            Task.BLADE,
            Task.BLADE.modelFile("edge"),
            new Inference(Inference.Provider.AUTO, folder, 1))) {
      assertThat(model.provider()).isEqualTo("cpu");
      assertThat(model.passedOver())
          .map(reason -> reason.substring(0, 4))
          .containsExactly("tens", "cuda");
    }
    assertThatThrownBy(
            () ->
                new OnnxModel(
                    Task.BLADE,
                    Task.BLADE.modelFile("edge"),
                    new Inference(Inference.Provider.TENSORRT, folder, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("tensorrt: ");
  }

  @Test
  void anEngineIsKeptForOneModelRuntimeBoardAndTensorRt() throws IOException {
    Path libraries = Files.createDirectories(folder.resolve("usr/lib/aarch64-linux-gnu"));
    Path board =
        Files.writeString(
            Files.createDirectories(folder.resolve("proc/device-tree")).resolve("model"),
            "Orin Nano");
    List<String> keys =
        new ArrayList<>(
            List.of(
                EngineCache.key(HASH, "1.23.2", folder),
                EngineCache.key("f" + HASH, "1.23.2", folder),
                EngineCache.key(HASH, "1.23.3", folder)));
    assertThat(EngineCache.key(HASH, "1.23.2", folder)).isEqualTo(keys.get(0));
    Files.writeString(board, "AGX Orin");
    keys.add(EngineCache.key(HASH, "1.23.2", folder));
    Files.createFile(libraries.resolve("libnvinfer.so.10.3.0"));
    keys.add(EngineCache.key(HASH, "1.23.2", folder));
    assertThat(keys).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource(Task.class)
  void theSelfTestCatchesAProviderThatSeesNothing(Task task) throws IOException {
    Mask reference = SelfTest.reference(task, task.modelFile("edge"), HASH, folder);
    SelfTest.requireAgreement(
        SelfTest.reference(task, folder.resolve("not read again"), HASH, folder), reference);
    assertThatThrownBy(
            () ->
                SelfTest.requireAgreement(
                    reference, new Mask(reference.size(), new byte[reference.size().pixels()])))
        .hasMessageContaining("only 0%");
  }
}
