package dev.wrasse.vision;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Names the folder for a TensorRT engine, which is valid for one model, GPU and set of libraries.
 */
final class EngineCache {
  private static final List<String> DEVICE_FILES =
      List.of("proc/device-tree/model", "etc/nv_tegra_release", "proc/driver/nvidia/version");
  private static final List<String> LIBRARY_FOLDERS =
      List.of("usr/lib/aarch64-linux-gnu", "usr/lib/x86_64-linux-gnu");

  private EngineCache() {}

  /** {@code root} is the file system's. */
  static String key(String modelHash, String runtimeVersion, Path root) throws IOException {
    List<String> facts = new ArrayList<>(List.of(runtimeVersion));
    List<Path> files = new ArrayList<>(DEVICE_FILES.stream().map(root::resolve).toList());
    entries(root.resolve("proc/driver/nvidia/gpus"))
        .forEach(gpu -> files.add(gpu.resolve("information")));
    for (Path file : files) {
      if (Files.isReadable(file)) {
        facts.add(
            Files.readString(file, StandardCharsets.ISO_8859_1).lines().findFirst().orElse(""));
      }
    }
    List<String> folders = new ArrayList<>(LIBRARY_FOLDERS);
    folders.addAll(List.of(System.getenv().getOrDefault("LD_LIBRARY_PATH", "").split(":", -1)));
    for (String folder : folders) {
      entries(root.resolve(folder)).stream()
          .map(file -> file.getFileName().toString())
          .filter(name -> name.startsWith("libnvinfer.so."))
          .forEach(facts::add);
    }
    return modelHash.substring(0, 16)
        + "-"
        + ModelCard.hashOf(facts.toString().getBytes(UTF_8)).substring(0, 16);
  }

  private static List<Path> entries(Path folder) {
    return Stream.ofNullable(folder.toFile().listFiles())
        .flatMap(Arrays::stream)
        .map(File::toPath)
        .sorted()
        .toList();
  }
}
